// Ten times the grass, triangles and strokes.

import { readFileSync } from "node:fs";

import { during, meteredTab } from "../browser/meter.js";
import { linkTo } from "../browser/projects.js";
import { COARSE } from "../browser/suite.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

const MOST = 11;
const FLOOR = `{ name = "floor", kind = "ground", material = "clay", parts = [{ shape.plane.size = 30 }] }`;

const project = (lines, files) =>
  linkTo({ ...files, "scumble.toml": ["version = 1", "camera = { pitch = 60, distance = 30 }", "area.size = 30", `materials.clay.light = "#c08060"`, ...lines].join("\n") });

const grass = (blades) => project([`stack = [{ technique = "grass", set.blades = ${blades} }]`, `objects = [${FLOOR}]`]);

/** Each plane is split into triangles of the same size. */
function triangles(planes) {
  const part = `{ shape.plane.size = 20, repeat = { count = ${planes}, step = [0, 0.1, 0] } }`;
  return project([`stack = [{ technique = "wobble" }]`, `objects = [{ name = "sheets", material = "clay", edge_length = 0.2, parts = [${part}] }]`]);
}

/** Every dab is worked out for every texel, which at full size would take a software renderer minutes. */
const SMALL_MASK = { "restoration.wgsl": readFileSync("shaders/techniques/restoration.wgsl", "utf8").replace(/size = \d+/, "size = 64") };

function strokes(count) {
  const stroke = (index) => `{ path = [[${(index % 23) - 11}, ${(index % 19) - 9}], [${(index % 23) - 10}, ${(index % 19) - 9}]], radius = 0.5, seconds = 0.05 }`;
  return project([`stack = [{ technique = "restoration" }]`, `objects = [${FLOOR}]`, `strokes = [${Array.from({ length: count }, (_, index) => stroke(index))}]`], SMALL_MASK);
}

async function open(browser, link) {
  const session = await (await meteredTab(browser, COARSE)).start(`?safe${link}`, "webgpu");
  await session.settle();
  return session;
}

/** Rows for the time from navigation to the finished picture, and for the wasm memory then. */
async function tenfold(browser, what, make, usual) {
  const bytes = new Map();
  const load = (count) => async () => {
    const session = await open(browser, make(count));
    const [time, memory] = await session.page.evaluate(async () => [await window.meter.frames.at(-1).finished, window.meter.memory.buffer.byteLength]);
    bytes.set(count, memory);
    await session.close();
    return time;
  };
  const time = await ratio(`time for ten times the ${what}`, MOST, load(10 * usual), load(usual), 3);
  const [more, less] = [10 * usual, usual].map((count) => bytes.get(count) / 1e6);
  return [time, atMost(`wasm memory for ten times the ${what}`, more / less, MOST, `${more.toFixed(0)} MB against ${less.toFixed(0)} MB`)];
}

/** The time of a frame while a stroke is being painted. */
async function paint(session) {
  const { frames } = await during(session, () => session.stroke([0.4, 0.5], [0.6, 0.5]).then(() => session.settle()));
  return frames.reduce((sum, { began, finished }) => sum + finished - began, 0) / frames.length;
}

export async function* growth() {
  for (const [what, make, usual] of [["grass", grass, 100_000], ["triangles", triangles, 3], ["strokes", strokes, 500]]) {
    yield* await inFreshBrowser((browser) => tenfold(browser, what, make, usual));
  }
  yield await inFreshBrowser(async (browser) => {
    const [late, early] = [await open(browser, strokes(5000)), await open(browser, strokes(5))];
    // The same, but for the noise of two cores.
    return ratio("painting at stroke 5,000, over stroke 5", 1.1, () => paint(late), () => paint(early));
  });
}
