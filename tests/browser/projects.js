// Small projects as links, which a software renderer draws much sooner than a built-in scene.
// The encoding is written out again from docs/projects.md, so that the page's own is not trusted.

import { crc32, deflateSync } from "node:zlib";

import { colorAt } from "./pictures.js";

function run(text) {
  const [bytes, length] = [Buffer.from(text), []];
  for (let rest = bytes.length; length.length === 0 || rest > 0; rest >>= 7) length.push((rest & 127) | (rest > 127 ? 128 : 0));
  return Buffer.concat([Buffer.from(length), bytes]);
}

/** With a `base`, each file claims to be written against that text, though it copies none of it. */
export function linkTo(files, base = "") {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(base));
  const packed = Object.entries(files).flatMap(([name, text]) => [run(name), checksum, run(text), Buffer.alloc(1)]);
  const data = deflateSync(Buffer.concat(packed)).toString("base64url");
  return `#project=1.${data.length}.${data}`;
}

export const screen = (statements) => `fn screen(pixel: Pixel) -> vec3f {\n    ${statements}\n}`;

/** A red floor seen from above, 10 metres from top to bottom, under one technique called Mine. */
export function floorWith(technique, title = "Floor", base = "", side = 30) {
  const project = `version = 1
title = ${JSON.stringify(title)}
camera = { pitch = 90, distance = 1000, lens = 0.572953, aspect = 0.5 }
area.size = 16
stack = [{ technique = "mine" }]
materials.lino = { light = "#ff0000" }
objects = [{ name = "floor", kind = "ground", material = "lino", parts = [{ shape.plane.size = ${side} }] }]`;
  return linkTo({ "scumble.toml": project, "mine.wgsl": technique }, base);
}

export const GREY = screen("return vec3f(0.5);");

export const middle = async (session) => colorAt(await session.picture(), 0.5, 0.5);
