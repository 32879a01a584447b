// What the monkey works on: a project that is quick to draw but has a use for every tool, and files to drop on it.

import { dirname, resolve } from "node:path";

import { writeFile, writePyramid } from "./model.js";
import { flatPng } from "./pictures.js";
import { linkTo } from "./projects.js";

/** It has each kind of control. */
export const CONTROLS = `//! @texture(grain, white)
struct Params {
    /// @range(0, 1) @default(0.5)
    level: f32,
    /// @range(0, 1) @default(0.25)
    lift: f32,
    /// @color @default(#ffeecc)
    tint: vec3f,
    /// @toggle
    flat: u32,
    /// @enum(Dim, Bright)
    mood: u32,
}
fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    return color * p.tint * p.level + p.lift;
}`;

export const PROBED = `fn screen(pixel: Pixel) -> vec3f {
    let the_whole_pixel = pixel;
    return the_whole_pixel.color;
}`;

const FILES = {
  "scumble.toml": `version = 1
title = "Yard"
camera = { pitch = 50, distance = 22 }
area.size = 16
stack = [{ technique = "mine" }, { technique = "posterize" }, { technique = "vignette", enabled = false }]
materials = { turf = { light = "#66aa55" }, card = { light = "#ddccaa" } }
groups.tile = [{ shape.box.size = [1, 0.5, 0.1] }]
polygons = [{ name = "pond", style = "pool", level = 0, height = 1, points = [[-7, 1], [-4, 1], [-4, 4], [-7, 3]] }]
objects = [
    { name = "land", kind = "ground", material = "turf", tags = ["paintable"], parts = [{ shape.terrain = { size = 40, middle = 16, cell = 2, height = 0 } }] },
    { name = "crate", material = "card", at = [3, 0.5, 2], edge_length = 2, parts = [{ shape.box.size = [1, 1, 1] }] },
]

[rooms]
plans = [{ name = "Hall", walls = [[0, 2, 0, 0], [0, 0, 6, 0], [6, 0, 6, 2], [6, 4, 0, 4]], doors = [[0, 4, 0, 2], [6, 2, 6, 4]] }]
biome = { base = "card", walls = { tile = 1 }, low_walls = { tile = 1 }, props = { tile = 1 } }
`,
  "mine.wgsl": CONTROLS,
};

export const YARD_LINK = linkTo(FILES);
export const YARD = dirname(Object.entries(FILES).map(([name, text]) => writeFile(`yard/${name}`, text))[0]);
export const MODEL = writePyramid("pyramid.glb");
let imagesMade = 0;
/** Each has a name of its own, because the page does not ask about an image that replaces another. */
export const newImage = () => writeFile(`orange ${(imagesMade += 1)}.png`, flatPng([255, 128, 0]));
export const LESSON = resolve("tests/fixtures/version-1-lesson");
