// What is fetched before the first frame, and how soon that comes.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { meteredTab } from "../browser/meter.js";
import { exportPeer, sameSize } from "./peer.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

/** In milliseconds since the navigation began. */
async function firstFrame({ page }) {
  await page.waitForFunction(() => window.meter.frames.length > 0);
  return page.evaluate(() => window.meter.frames[0].finished);
}

export async function* loading() {
  const folder = exportPeer();
  let [size, fetched] = [undefined, []];
  const ours = () =>
    inFreshBrowser(async (browser) => {
      const session = await (await meteredTab(browser)).start("?safe&backend=webgl");
      const time = await firstFrame(session);
      const entries = await session.page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
      [size, fetched] = [await sameSize(session), entries.filter(({ startTime }) => startTime < time).map(({ name }) => new URL(name).pathname)];
      return time;
    });
  const three = () =>
    inFreshBrowser(async (browser) => {
      const session = await meteredTab(browser, size);
      await session.visit("?time=0");
      return firstFrame(session);
    }, folder);
  const navigation = await ratio("navigation to the first frame, over three.js", 1.5, ours, three, 5);
  const sizes = [...new Set(["/index.html", ...fetched])].map((path) => gzipSync(readFileSync(`target/site${path}`), { level: 9 }).length);
  yield atMost("gzipped MB before the first frame", sizes.reduce((sum, size) => sum + size) / 1e6, 1.4, `${sizes.length} files`);
  yield navigation;
}
