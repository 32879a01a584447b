// Whether memory stays flat through a long sitting.

import { choose, edit, openMetered } from "../browser/costs.js";
import { meteredTab } from "../browser/meter.js";
import { GREY, floorWith } from "../browser/projects.js";
import { WEBGL_ONLY } from "../browser/session.js";
import { COARSE } from "../browser/suite.js";
import { atMost, inFreshBrowser } from "./rows.js";

const TITLES = ["Lagoon", "Grove", "Paper rooms", "Hillside", "Workbench"];
const TINY = { ...COARSE, deviceScaleFactor: 0.25 };
/** Flat, but for the noise of an allocator. */
const FLAT = 1.1;

async function memory({ page }) {
  await page.requestGC();
  return page.evaluate(() => ({ bytes: window.meter.memory.buffer.byteLength, objects: window.meter.objects.filter((it) => it.deref()).length }));
}

/** Rows that compare the end of `steps` calls of `step` with the end of the first `early`. */
async function flatThrough(session, what, early, steps, step) {
  let first;
  for (let done = 0; done < steps; done++) {
    if (done === early) first = await memory(session);
    await step(done);
  }
  const last = await memory(session);
  const megabytes = ({ bytes }) => `${(bytes / 1e6).toFixed(1)} MB`;
  return [
    atMost(`wasm memory after ${steps} ${what}, over the first ${early}`, last.bytes / first.bytes, FLAT, `${megabytes(last)} against ${megabytes(first)}`),
    atMost(`live GPU objects after ${steps} ${what}, likewise`, last.objects / first.objects, FLAT, `${last.objects} against ${first.objects}`),
  ];
}

/** Wasm memory never shrinks, so the room left by building a large scene would hide a leak. This is a bare floor. */
async function edits(browser) {
  const session = await (await meteredTab(browser, TINY)).start(`?safe${floorWith(GREY)}`, "webgpu");
  await choose(session, "vignette", "Vignette");
  return flatThrough(session, "edits", 100, 1000, (variant) => edit(session, "vignette", "screen", variant));
}

/** Both counts are whole tours, so both figures are of the Workbench. */
async function switches(browser) {
  const session = await openMetered(browser, "webgl", "workbench", TINY);
  return flatThrough(session, "scene switches", 15, 105, async (done) => {
    const title = TITLES[done % TITLES.length];
    await session.button(title).click();
    await session.page.locator(".tab[aria-current=true]", { hasText: title }).waitFor();
    await session.settle();
  });
}

export async function* endurance() {
  yield* await inFreshBrowser(edits);
  yield* await inFreshBrowser(switches, undefined, WEBGL_ONLY);
}
