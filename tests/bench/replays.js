// Opening a painted project, and the frames of a loop with a simulation in it.

import { execFileSync } from "node:child_process";

import { meteredTab } from "../browser/meter.js";
import { writeFile } from "../browser/model.js";
import { OUTPUT, SCUMBLE } from "../browser/pictures.js";
import { GREY, floorWith, linkTo } from "../browser/projects.js";
import { COARSE } from "../browser/suite.js";
import { painting } from "./inputs.js";
import { RENDERERS } from "./options.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

/** Half-second strokes with a brush of a metre, all over a floor that is 30 across. */
function painted(count) {
  const stroke = (_, index) => `{ path = [[${(index % 23) - 12}, ${(index % 19) - 9}], [${(index % 23) - 9}, ${(index % 19) - 8}]], radius = 1, seconds = 0.5 }`;
  const project = `version = 1
camera = { pitch = 60, distance = 30 }
area.size = 30
stack = [{ technique = "restoration" }]
objects = [{ name = "floor", kind = "ground", parts = [{ shape.plane.size = 30 }] }]
strokes = [${Array.from({ length: count }, stroke)}]`;
  return linkTo({ "scumble.toml": project });
}

const opening = (count, flags) => () =>
  inFreshBrowser(async (browser) => {
    const session = await (await meteredTab(browser, COARSE)).start(`?safe&backend=webgl${painted(count)}`);
    await session.settle();
    return session.page.evaluate(() => window.meter.frames.at(-1).finished);
  }, undefined, flags);

function timeLoop(frames) {
  const began = performance.now();
  execFileSync(SCUMBLE, ["render", "lagoon", "--size", "480x270", "--frames", `0..${frames}`, "-o", `${OUTPUT}/loop`], { stdio: "pipe" });
  return performance.now() - began;
}

/** From the drop of the project's file to the last frame. */
async function openAnHour(browser) {
  const session = await (await meteredTab(browser, COARSE)).start(`?safe&backend=webgl${floorWith(GREY)}`);
  const path = writeFile("hour/scumble.toml", painting(60));
  const began = performance.now();
  await session.drop([path]);
  await session.page.waitForSelector(".stack li[data-id=restoration]");
  await session.settle();
  return (performance.now() - began) / 1000;
}

export async function* replays() {
  for (const [renderer, flags] of Object.entries(RENDERERS)) {
    yield await ratio(`opening 400 strokes on ${renderer}, over 4`, 4, opening(400, flags), opening(4, flags), 3);
    yield atMost(`seconds to open an hour of painting on ${renderer}`, await inFreshBrowser(openAnHour, undefined, flags), 10);
  }
  const LATER = 10;
  yield await ratio("a later frame of a Lagoon loop, over its first", 0.15, () => (timeLoop(1 + LATER) - timeLoop(1)) / LATER, () => timeLoop(1), 2);
}
