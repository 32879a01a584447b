// Comparing pictures, and getting the native one to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { PNG } from "pngjs";

/** Files of tests run side by side, so each has a folder. */
export const OUTPUT = `target/browser-output/${basename(process.argv[1], ".test.js")}`;
mkdirSync(OUTPUT, { recursive: true });

export const SCUMBLE = process.env.SCUMBLE ?? "target/debug/scumble";

export const decode = (bytes) => PNG.sync.read(bytes);

/** A PNG of one colour. */
export function flatPng([red, green, blue], width = 2) {
  return PNG.sync.write(Object.assign(new PNG({ width, height: 1 }), { data: Buffer.alloc(4 * width, Buffer.from([red, green, blue, 255])) }));
}

/** Red, green and blue at a point given from 0 to 1. */
export function colorAt(picture, u, v) {
  const start = 4 * (Math.floor(v * picture.height) * picture.width + Math.floor(u * picture.width));
  return [...picture.data.subarray(start, start + 3)];
}

export const isGreen = ([red, green, blue]) => green > red + 10 && green > blue + 40;

/** The share of a picture's pixels that pass a test. */
export function shareOf({ data }, passes) {
  let count = 0;
  for (let start = 0; start < data.length; start += 4) count += passes(data.subarray(start, start + 3));
  return (4 * count) / data.length;
}

/** The part of a picture between two corners, given from 0 to 1. */
export function crop(picture, [left, top], [right, bottom]) {
  const part = new PNG({ width: Math.floor((right - left) * picture.width), height: Math.floor((bottom - top) * picture.height) });
  PNG.bitblt(picture, part, Math.floor(left * picture.width), Math.floor(top * picture.height), part.width, part.height);
  return part;
}

/** The mean difference over all channels, and the share of pixels that differ by more than 8 in any. Both out of 255. */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let [sum, changed] = [0, 0];
  for (let start = 0; start < a.data.length; start += 4) {
    const channels = [0, 1, 2].map((channel) => Math.abs(a.data[start + channel] - b.data[start + channel]));
    sum += channels[0] + channels[1] + channels[2];
    if (Math.max(...channels) > 8) changed += 1;
  }
  const pixels = a.width * a.height;
  return { mean: sum / 3 / pixels, changed: changed / pixels };
}

/** The mean of each 4 by 4 block. Rasterisers round edges differently, by less than the eye can see. */
function softened({ width, height, data }) {
  const small = new PNG({ width: width >> 2, height: height >> 2 });
  for (let index = 0; index < small.data.length; index += 1) {
    const [x, y] = [(index >> 2) % small.width, Math.floor((index >> 2) / small.width)];
    let sum = 0;
    for (let step = 0; step < 16; step += 1) sum += data[4 * ((4 * y + (step >> 2)) * width + 4 * x + (step & 3)) + (index & 3)];
    small.data[index] = Math.round(sum / 16);
  }
  return small;
}

/** How two renderers' pictures differ, and whether that is little enough to call them the same. */
export function compareRenderers(a, b) {
  const { mean, changed } = difference(softened(a), softened(b));
  return { mean, agrees: mean < 0.7 && changed < 0.015, inWords: `mean ${mean.toFixed(2)}, ${(100 * changed).toFixed(2)}% changed` };
}

/** Keeps pictures for whoever looks into a failure, and says where. */
export function keep(name, ...pictures) {
  pictures.forEach((picture, index) => writeFileSync(`${OUTPUT}/${name}-${index}.png`, PNG.sync.write(picture)));
  return `see ${OUTPUT}/${name}-*.png`;
}

export function assertAgrees(context, name, picture, other) {
  const { agrees, inWords } = compareRenderers(picture, other);
  context.diagnostic(`${name}: ${inWords}`);
  if (!agrees) assert.fail(`${name}: ${inWords}; ${keep(name, picture, other)}`);
}

export function assertSame(a, b) {
  if (difference(a, b).mean > 0) assert.fail(`the picture changed: ${keep("changed", a, b)}`);
}

export function assertDiffers(a, b, share = 0.01) {
  const { changed } = difference(a, b);
  if (changed <= share) assert.fail(`only ${changed} of the picture changed: ${keep("unchanged", a, b)}`);
}

const rendered = new Map();

/** What `scumble render` draws of a scene, at the size of `like`. The second back end gets what the first did. */
export function renderNatively(like, scene, ...options) {
  const [file, words] = [`${OUTPUT}/native.png`, ["render", scene, "--size", `${like.width}x${like.height}`, ...options]];
  const key = JSON.stringify(words.map((word) => (statSync(word, { throwIfNoEntry: false })?.isFile() ? readFileSync(word, "base64") : word)));
  if (!rendered.has(key)) {
    execFileSync(SCUMBLE, [...words, "-o", file]);
    rendered.set(key, decode(readFileSync(file)));
  }
  return rendered.get(key);
}

let listed;

/** The ids of the techniques that a scene opens with switched on. */
export function enabledIn(scene) {
  listed ??= JSON.parse(execFileSync(SCUMBLE, ["list", "--json"]));
  return listed.scenes.find(({ id }) => id === scene).enabled;
}
