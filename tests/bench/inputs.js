// Inputs of any size, made by rule so that nothing has been tuned to them.

import { readFileSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { PNG } from "pngjs";

import { writeFile } from "../browser/model.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A bumpy sheet with about this many triangles. Returns the path of its OBJ. */
export function sheet(triangles) {
  const side = Math.round(Math.sqrt(triangles / 2)) + 1;
  const place = (index) => [(index % side) / side, Math.floor(index / side) / side];
  const points = times(side * side, place).map(([x, z]) => `v ${x.toFixed(5)} ${(0.05 * Math.sin(40 * x) * Math.cos(31 * z)).toFixed(5)} ${z.toFixed(5)}`);
  const corners = times(side * (side - 1), (index) => index + 1).filter((corner) => corner % side > 0);
  return writeFile(`sheet-${triangles}.obj`, [...points, ...corners.map((at) => `f ${at} ${at + side} ${at + side + 1} ${at + 1}`)].join("\n"));
}

/** A square picture that compresses about as well as a painting. Returns the path of its PNG. */
export function picture(megapixels) {
  const side = Math.round(1000 * Math.sqrt(megapixels));
  const png = new PNG({ width: side, height: side });
  for (let at = 0; at < png.data.length; at++) png.data[at] = at % 4 === 3 ? 255 : (((at >> 2) % side) * (at % 4) + at / side) / 16 + (Math.imul(at, at * 2654435761) >>> 29);
  return writeFile(`picture-${megapixels}.png`, PNG.sync.write(png, { filterType: 1, deflateLevel: 1 }));
}

/** The text of a technique of about this many lines, in functions of ten that are all called. */
export function longTechnique(lines) {
  const step = (index, line) => `    let c${line + 1} = mix(c${line}, c${line}.yzx, 0.${index + 1}${line} * p.amount);`;
  const helpers = times(lines / 10, (index) => [`fn step_${index}(c0: vec3f, p: Params) -> vec3f {`, ...times(6, (line) => step(index, line)), "    return c6;", "}"].join("\n"));
  const calls = times(lines / 10, (index) => `    c = step_${index}(c, p);`);
  const params = "struct Params {\n    /// @range(0, 1) @default(0.1)\n    amount: f32,\n}";
  return [params, ...helpers, "fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {", "    var c = color;", ...calls, "    return c;", "}"].join("\n");
}

const project = (lines) => ["version = 1", "camera = { pitch = 60, distance = 60 }", "area.size = 60", ...lines].join("\n");
const FLOOR = `objects = [{ name = "floor", kind = "ground", parts = [{ shape.terrain = { size = 200, middle = 200, cell = 2 } }] }]`;

/** The text of a project with this many brick houses. */
export function village(houses) {
  const house = (index) => {
    const [x, z] = [6 * (index % 20) - 60, -6 * Math.floor(index / 20) - 8];
    return `{ style = "brick", points = ${JSON.stringify([[x, z], [x + 4, z], [x + 4, z + 3], [x, z + 4]])} }`;
  };
  return project([`stack = [{ technique = "brush" }]`, FLOOR, `polygons = [${times(houses, house)}]`]);
}

/** The text of a project with this many minutes of painting, as strokes of two seconds with a brush of a metre. */
export function painting(minutes) {
  const stroke = (index) => {
    const steps = times(120, (tick) => `${Math.round(40 * Math.cos(index + tick / 40))},0,${Math.round(40 * Math.sin(index + tick / 40))}`);
    const start = `${((index * 7919) % 50_000) - 25_000},0,${((index * 6007) % 49_000) - 25_000}`;
    return `{ tick = ${120 * index}, radius = 1, hardness = 0.5, strength = 1, channels = [1, 1, 1], points = "${start} ${steps.join(" ")}" }`;
  };
  return project([`stack = [{ technique = "restoration" }]`, FLOOR, `recorded = [${times(30 * minutes, stroke)}]`]);
}

/** Returns the folder of a project that is one file. */
export const folderOf = (name, text) => dirname(writeFile(`${name}/scumble.toml`, text));

/** A walk round and round, with a jump every four seconds. Returns the path of its track. */
export function walk(seconds) {
  const lines = times(seconds, (index) => `60 ${Math.cos(index).toFixed(2)} ${Math.sin(index).toFixed(2)}${index % 4 ? "" : " jump"}`);
  return writeFile(`walk-${seconds}.track`, ["scumble track 1", ...lines].join("\n"));
}

/** Hand-ins for the first lesson, in which no two students have the same text. Returns their folder. */
export function handIns(students) {
  const solutions = readdirSync("static/lessons/first-shader").filter((name) => name.endsWith(".solution.wgsl"));
  const answer = (name, student) => {
    const code = readFileSync(`static/lessons/first-shader/${name}`, "utf8").replaceAll(/\bpixel\b/g, `pixel_${student}`);
    return { lesson: "first-shader", step: name.split(".")[0], code, hints: 0, saw_solution: false };
  };
  const handIn = (student) => JSON.stringify({ scumble_hand_in: 1, name: `Student ${student}`, answers: solutions.map((name) => answer(name, student)) });
  return dirname(times(students, (student) => writeFile(`class-${students}/${student}.json`, handIn(student)))[0]);
}
