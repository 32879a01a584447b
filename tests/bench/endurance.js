// Whether memory stays flat through a long sitting.

import { choose, edit, openMetered } from "../browser/costs.js";
import { COARSE } from "../browser/suite.js";
import { atMost, inFreshBrowser } from "./rows.js";

const TITLES = ["Lagoon", "Grove", "Workbench"];
/** Flat, but for the noise of an allocator. */
const FLAT = 1.1;

async function memory({ page }) {
  await page.requestGC();
  return page.evaluate(() => ({ bytes: window.meter.memory.buffer.byteLength, objects: window.meter.objects.filter((it) => it.deref()).length }));
}

export async function* endurance() {
  yield* await inFreshBrowser(async (browser) => {
    const session = await openMetered(browser, "webgpu", "workbench", { ...COARSE, deviceScaleFactor: 0.25 });
    const tour = async () => {
      for (const title of TITLES) {
        await session.button(title).click();
        await session.page.locator(".tab[aria-current=true]", { hasText: title }).waitFor();
        await session.settle();
      }
    };
    const editMany = async (from, to) => {
      await choose(session, "vignette", "Vignette");
      for (let variant = from; variant < to; variant++) await edit(session, "vignette", "screen", variant);
    };
    // Wasm memory never shrinks, so the starting figure must have seen the largest scene.
    await tour();
    await editMany(0, 100);
    const early = await memory(session);
    await editMany(100, 1000);
    for (let switches = TITLES.length; switches < 100; switches += TITLES.length) await tour();
    const late = await memory(session);
    const megabytes = ({ bytes }) => `${(bytes / 1e6).toFixed(0)} MB`;
    return [
      atMost("wasm memory after 1,000 edits and 100 switches, over the first 100", late.bytes / early.bytes, FLAT, `${megabytes(late)} against ${megabytes(early)}`),
      atMost("live GPU objects, likewise", late.objects / early.objects, FLAT, `${late.objects} against ${early.objects}`),
    ];
  });
}
