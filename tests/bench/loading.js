// What is fetched before the first frame, and how soon that comes.

import { firstDownload, firstFrame } from "../browser/costs.js";
import { meteredTab } from "../browser/meter.js";
import { exportPeer, fitPeer } from "./peer.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

export async function* loading() {
  const folder = exportPeer();
  let size, download;
  const ours = () =>
    inFreshBrowser(async (browser) => {
      const session = await (await meteredTab(browser)).start("?safe&backend=webgl");
      [download, size] = [await firstDownload(session), await fitPeer(folder, session)];
      return firstFrame(session);
    });
  const three = () =>
    inFreshBrowser(async (browser) => {
      const session = await meteredTab(browser, size);
      await session.visit("?time=0");
      return firstFrame(session);
    }, folder);
  const navigation = await ratio("navigation to the first frame, over three.js", 1.5, ours, three, 5);
  yield atMost("gzipped MB before the first frame", download.megabytes, 1.4, `${download.paths.length} files`);
  yield navigation;
}
