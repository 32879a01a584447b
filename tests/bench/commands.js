// Each command on an input, and on one ten times as large.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";

import { writeFile } from "../browser/model.js";
import { OUTPUT, SCUMBLE } from "../browser/pictures.js";
import { folderOf, handIns, longTechnique, picture, sheet, village, walk } from "./inputs.js";
import { isAskedFor } from "./options.js";
import { tenTimes } from "./rows.js";

const OUT = `${OUTPUT}/out`;
const DRAW = ["--size", "160x120", "-o", `${OUT}.png`];

const technique = (lines) => writeFile(`long_${lines}.wgsl`, longTechnique(lines));
const houses = (count) => folderOf(`village-${count}`, village(count));

function packed(count) {
  rmSync(`${OUTPUT}/village-${count}.scumble`, { force: true });
  execFileSync(SCUMBLE, ["new", houses(count), `${OUTPUT}/village-${count}.scumble`], { stdio: "pipe" });
  return `${OUTPUT}/village-${count}.scumble`;
}

const exportOf = (target) => [`export --to ${target}`, "lines", 400, (lines) => ["export", "workbench", "--add", technique(lines), "--to", target, "-o", OUT]];

/** A name, a unit, the smaller amount, and the arguments for any amount. */
const COMMANDS = [
  ["inspect a model", "triangles", 100_000, (count) => ["inspect", sheet(count)]],
  ["render --model", "triangles", 100_000, (count) => ["render", "workbench", "--model", sheet(count), ...DRAW]],
  ["render --texture", "megapixels", 3, (size) => ["render", "workbench", "--texture", `table.light=${picture(size)}`, ...DRAW]],
  ["check", "lines", 400, (lines) => ["check", technique(lines)]],
  ["render --add", "lines", 400, (lines) => ["render", "workbench", "--add", technique(lines), ...DRAW]],
  ...["wgsl", "glsl", "hlsl", "three"].map(exportOf),
  ["export --to glb", "triangles", 100_000, (count) => ["export", "workbench", "--model", sheet(count), "--to", "glb", "-o", OUT]],
  ["render a GIF", "frames", 3, (frames) => ["render", "paper-rooms", "--size", "320x240", "--frames", `0..${frames}`, "-o", `${OUT}.gif`]],
  ["render a set", "houses", 30, (count) => ["render", houses(count), ...DRAW]],
  ["save a .scumble file", "houses", 30, (count) => ["new", houses(count), `${OUT}.scumble`]],
  ["open a .scumble file", "houses", 30, (count) => ["new", packed(count), OUT]],
  ["render --track", "seconds", 30, (seconds) => ["render", "hillside", "--track", walk(seconds), ...DRAW]],
  ["grade", "students", 3, (students) => ["grade", handIns(students), "-o", OUT]],
];

function timed(words) {
  return () => {
    for (const path of [OUT, `${OUT}.scumble`]) rmSync(path, { recursive: true, force: true });
    const began = performance.now();
    execFileSync(SCUMBLE, words, { stdio: "pipe" });
    return performance.now() - began;
  };
}

export async function* commands() {
  for (const [name, unit, amount, wordsFor] of COMMANDS.filter(([name]) => isAskedFor(name))) {
    yield await tenTimes(name, unit, amount, (amount) => timed(wordsFor(amount)));
  }
}
