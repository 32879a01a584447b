// The rows that are counts. tests/browser/costs.test.js holds the page to these too.

import { choose, edit, flick, idle, marker, openMetered, slide } from "../browser/costs.js";
import { COARSE } from "../browser/suite.js";
import { atMost, inFreshBrowser } from "./rows.js";

export async function* counts() {
  yield* await inFreshBrowser(async (browser) => {
    const session = await openMetered(browser, "webgpu", "workbench", { ...COARSE, deviceScaleFactor: 0.1 });
    const { rate, paused, stray } = await idle(session, 50);
    const { delay, made } = await slide(session);
    const flicks = [await flick(session, "Painted accents"), await session.settle().then(() => flick(session, "Painted accents"))];
    await choose(session, "brush", "Brush strokes");
    const { shaders } = await edit(session, "brush", "surface", 0);
    return [
      atMost("frames a second on an idle Workbench", rate, 5),
      atMost("frames while paused or between animation frames", paused + stray, 0),
      atMost("frames from slider to picture", delay, 1),
      atMost("frames from a switch to its picture, off and on again", Math.max(...flicks.map((it) => it.delay)), 1),
      atMost("pipelines, textures and buffers made for a slider", made.pipelines + made.textures + made.buffers, 0),
      atMost("shaders that an edit rebuilds without being in them", shaders.filter((code) => !code.includes(marker(0))).length, 0),
    ];
  });
}
