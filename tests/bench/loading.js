// What is fetched before the still and the first frame, and how soon that frame comes.

import { firstDownload, firstFrame, gzipped } from "../browser/costs.js";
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

export async function* loading() {
  yield atMost("gzipped KB before a still and a progress bar", (gzipped("/index.html") + gzipped("/fonts.css") + gzipped("/stills/workbench.jpg")) / 1e3, 120);
  for (const [backend, target] of [["webgl", 1.4], ["webgpu", 1.1]]) {
    yield* await inFreshBrowser(async (browser) => {
      const session = await start(browser, backend);
      const { megabytes, paths } = await firstDownload(session);
      const rows = [atMost(`gzipped MB before the first frame on ${backend}`, megabytes, target, `${paths.length} files`)];
      // On WebGL2 a task also waits for the renderer.
      if (backend === "webgpu") rows.push(atMost("milliseconds of the longest task in start-up", await session.page.evaluate(() => Math.max(50, ...window.meter.longTasks)), 100));
      return rows;
    }, undefined, FLAGS[backend]);
  }
  for (const [renderer, flags] of Object.entries(RENDERERS)) yield await navigation(renderer, flags);
}
