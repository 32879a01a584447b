// What is fetched before the still and the first frame, and how soon that frame comes.

import { choose, edit, firstDownload, firstFrame, gzipped } from "../browser/costs.js";
import { meteredTab } from "../browser/meter.js";
import { FLAGS } from "../browser/session.js";
import { RENDERERS } from "./options.js";
import { PEER, fitPeer, preparePeer } from "./peer.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

const start = async (browser, backend) => (await meteredTab(browser)).start(`?safe&backend=${backend}`, backend);

async function navigation(renderer, flags) {
  const folder = preparePeer("workbench");
  let size;
  const ours = async (browser) => {
    const session = await start(browser, "webgl");
    size = await fitPeer(folder, session);
    return firstFrame(session);
  };
  const three = async (browser) => {
    const session = await meteredTab(browser, size);
    await session.visit("?time=0");
    return firstFrame(session);
  };
  const name = `navigation to the first frame on ${renderer}, over ${PEER}`;
  return ratio(name, 1, () => inFreshBrowser(ours, undefined, flags), () => inFreshBrowser(three, folder, flags), 5);
}

/** For the start-up that has just ended, an edit, and each change of scene. Chromium reports no task under 50 ms. */
async function longestTasks(session) {
  const { page } = session;
  const row = async (what) => {
    await session.settle();
    return atMost(`milliseconds of the longest task in ${what}`, await page.evaluate(() => Math.max(50, ...window.meter.longTasks.splice(0))), 100);
  };
  const rows = [await row("start-up")];
  await choose(session, "brush", "Brush strokes");
  await edit(session, "brush", "surface", 0);
  rows.push(await row("an edit"));
  for (const title of ["Lagoon", "Grove", "Hillside", "Paper rooms"]) {
    await session.button(title).click();
    await page.locator(".tab[aria-current=true]", { hasText: title }).waitFor();
    rows.push(await row(`a change to the ${title}`));
  }
  return rows;
}

export async function* loading() {
  yield atMost("gzipped KB before a still and a progress bar", (gzipped("/index.html") + gzipped("/fonts.css") + gzipped("/stills/workbench.jpg")) / 1e3, 120);
  for (const [backend, target] of [["webgl", 1.4], ["webgpu", 1.1]]) {
    yield* await inFreshBrowser(async (browser) => {
      const session = await start(browser, backend);
      const { megabytes, paths } = await firstDownload(session);
      const rows = [atMost(`gzipped MB before the first frame on ${backend}`, megabytes, target, `${paths.length} files`)];
      // On WebGL2 a task also waits for the renderer.
      return backend === "webgpu" ? [...rows, ...(await longestTasks(session))] : rows;
    }, undefined, FLAGS[backend]);
  }
  for (const [renderer, flags] of Object.entries(RENDERERS)) yield await navigation(renderer, flags);
}
