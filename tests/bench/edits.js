// Edit to picture in each scene, against three.js and against the floor.

import { choose, edit, marker, openMetered } from "../browser/costs.js";
import { meteredTab } from "../browser/meter.js";
import { COARSE } from "../browser/suite.js";
import { allowRecording, startRecording, timeReplay } from "./floor.js";
import { RENDERERS } from "./options.js";
import { PEER, besidePeer, timeFrame } from "./peer.js";
import { inFreshBrowser, ratio } from "./rows.js";

const LONGEST_PAUSE_MS = 100;
const [BRUSH, VIGNETTE] = [["brush", "Brush strokes", "surface"], ["vignette", "Vignette", "screen"]];
const SCENES = { workbench: [BRUSH, VIGNETTE], lagoon: [["caustics", "Caustics", "surface"], VIGNETTE], grove: [BRUSH, ["gloom", "Gloom", "screen"]] };

/** From the end of the typing pause, which is when the page first sends the text anywhere, to the finished picture. */
async function timeEdit(session, id, hook, variant) {
  await session.page.evaluate(() => {
    window.times = {};
    addEventListener("paste", () => (window.times.typed = performance.now()), { once: true, capture: true });
    const real = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...inputs) {
      [window.times.sent, Worker.prototype.postMessage] = [performance.now(), real];
      return real.apply(this, inputs);
    };
  });
  const { frames } = await edit(session, id, hook, variant);
  const { typed, sent } = await session.page.evaluate(() => window.times);
  return frames.at(-1).finished - Math.min(sent, typed + LONGEST_PAUSE_MS);
}

async function overPeer(browser, renderer) {
  const ours = await openMetered(browser, "webgl", "workbench");
  await choose(ours, "brush", "Brush strokes");
  return besidePeer(browser, ours, "workbench", (three) => {
    const editThree = (turn) => timeFrame(three, () => three.page.evaluate((number) => window.rebuild(number), marker(turn)));
    return ratio(`edit to picture on ${renderer}, over ${PEER}`, 0.7, (turn) => timeEdit(ours, "brush", "surface", turn), editThree);
  });
}

export async function* edits() {
  for (const [renderer, flags] of Object.entries(RENDERERS)) yield await inFreshBrowser((browser) => overPeer(browser, renderer), undefined, flags);
  for (const [scene, techniques] of Object.entries(SCENES)) {
    yield* await inFreshBrowser(async (browser) => {
      const [session, rows] = [await meteredTab(browser, COARSE), []];
      await allowRecording(session);
      await session.start(`?safe&scene=${scene}`, "webgpu");
      for (const [id, title, hook] of techniques) {
        await choose(session, id, title);
        const ours = (turn) => startRecording(session).then(() => timeEdit(session, id, hook, turn));
        const floor = (turn) => timeReplay(session, marker(turn), marker(turn + 1000));
        rows.push(await ratio(`edit to picture, ${scene}, ${id}, over the floor`, 1.25, ours, floor));
      }
      await session.close();
      return rows;
    });
  }
}
