// A frame while orbiting, on WebGL2: against three.js where there is a peer, and elsewhere against an earlier release.

import { meteredTab } from "../browser/meter.js";
import { PICTURE_ALONE, serve } from "../browser/session.js";
import { compareRenderers, decode } from "../browser/pictures.js";
import { OPTIONS, RENDERERS, isAskedFor } from "./options.js";
import { PEER, besidePeer, timeFrame } from "./peer.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

const SIZES = [[640, 640], [1920, 1080]];
const TARGET = 0.5;
const SAMPLES = 5;

/** The page, paused, with a picture that fills its window and the Orbit tool in hand. */
async function open(browser, scene, [width, height], origin = browser.origin) {
  const session = await meteredTab(browser, { viewport: { width: 1000, height: 600 } });
  session.origin = origin;
  await session.start(`?safe&backend=webgl&scene=${scene}`);
  await session.button("Orbit").click();
  await session.page.addStyleTag({ content: `.picture { container: none } .surface { position: fixed; z-index: 99; width: ${width}px; height: ${height}px } ${PICTURE_ALONE}` });
  await session.page.setViewportSize({ width, height });
  await session.page.waitForSelector(`canvas[width='${width}']`);
  await session.settle();
  return session;
}

const orbit = (session) => (turn) => timeFrame(session, () => session.page.locator(".surface").press(turn % 2 ? "ArrowLeft" : "ArrowRight").then(() => session.settle()));

async function overPeer(browser, scene, size, name) {
  const ours = await open(browser, scene, size);
  return besidePeer(browser, ours, scene, async (three) => {
    const { mean } = compareRenderers(await ours.picture(), decode(await three.page.screenshot()));
    const orbitThree = (turn) => timeFrame(three, () => three.page.evaluate((radians) => window.orbit(radians), turn % 2 ? 0.1 : -0.1));
    return [await ratio(`${name}, over ${PEER}`, TARGET, orbit(ours), orbitThree, SAMPLES), atMost("its mean difference from that picture, of 255", mean, 1)];
  });
}

async function overBaseline(browser, scene, size, name) {
  const { server, origin } = await serve(OPTIONS.baseline);
  const [ours, earlier] = [await open(browser, scene, size), await open(browser, scene, size, origin)];
  return [await ratio(`${name}, over the baseline`, TARGET, orbit(ours), orbit(earlier), SAMPLES).finally(() => server.close())];
}

const SCENES = { workbench: overPeer, "paper-rooms": overPeer, ...(OPTIONS.baseline && { lagoon: overBaseline, grove: overBaseline, hillside: overBaseline }) };

export async function* frames() {
  for (const [renderer, flags] of Object.entries(RENDERERS)) {
    for (const size of SIZES) {
      for (const [scene, measure] of Object.entries(SCENES)) {
        const name = `a frame of ${scene} at ${size.join("x")} on ${renderer}`;
        if (isAskedFor(name)) yield* await inFreshBrowser((browser) => measure(browser, scene, size, name), undefined, flags);
      }
    }
  }
}
