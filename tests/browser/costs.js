// What loading, sitting idle, moving a slider and editing cost. The tests and the benchmark both count these.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { during, meteredTab, passTicks } from "./meter.js";

export async function openMetered(browser, backend, scene, options) {
  const session = await (await meteredTab(browser, options)).start(`?safe&backend=${backend}&scene=${scene}`, backend);
  await session.settle();
  return session;
}

/** When the first frame was finished, in milliseconds since the navigation began. */
export async function firstFrame({ page }) {
  await page.waitForFunction(() => window.meter.frames.length > 0);
  return page.evaluate(() => window.meter.frames[0].finished);
}

export const gzipped = (path) => gzipSync(readFileSync(`target/site${path}`), { level: 9 }).length;

/** The files that were asked for before the first frame, and their gzipped megabytes. */
export async function firstDownload(session) {
  const time = await firstFrame(session);
  const entries = await session.page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const addresses = entries.filter(({ startTime }) => startTime < time).map(({ name }) => new URL(name).pathname);
  const paths = [...new Set(["/index.html", ...addresses])];
  const sizes = paths.map(gzipped);
  return { paths, megabytes: sizes.reduce((sum, size) => sum + size) / 1e6 };
}

/** Plays for some frames. Gives their rate, the frames drawn while paused, and the draws made outside an animation frame. */
export async function idle(session, count) {
  const paused = await during(session, () => passTicks(session, 30));
  const began = performance.now();
  const playing = await during(session, async () => {
    await session.button("Play").click();
    await session.page.waitForFunction((count) => window.meter.frames.length >= count, count);
    await session.button("Pause").click();
    await session.settle();
  });
  // The first frame may have been due at once.
  const rate = (1000 * (playing.frames.length - 1)) / (performance.now() - began);
  return { rate, paused: paused.frames.length, stray: paused.drawsBetweenTicks + playing.drawsBetweenTicks };
}

/** How many animation frames after its input a slider's picture is drawn, and what is made for it. */
export async function slide(session) {
  const slider = session.page.locator(".inspector").getByRole("slider").first();
  await slider.focus();
  const { frames, inputs, made } = await during(session, () => slider.press("PageUp").then(() => session.settle()));
  return { delay: frames[0].tick - inputs[0], frames: frames.length, made };
}

/** Flicks a switch. Gives how many animation frames later its picture is drawn, and the pipelines made until then. */
export async function flick(session, title) {
  const { page } = session;
  const toggle = page.getByRole("switch", { name: title, exact: true });
  const { frames, inputs } = await during(session, () => toggle.click().then(() => page.waitForFunction(() => window.meter.frames.length > 0)));
  return { delay: frames[0].tick - inputs[0], pipelines: frames[0].pipelines };
}

/** Each variant of a technique adds this number, which a compiler cannot drop and no pixel ever meets. */
export const marker = (variant) => `${70_000 + variant}.5`;

const DETOURS = {
  surface: (number) => `if s.position.x == ${number} { return s; }`,
  screen: (number) => `if pixel.uv.x == ${number} { return pixel.color; }`,
};

/** Puts a technique in the stack, switched on, and shows its code. */
export async function choose(session, id, title) {
  if (!(await session.stackIds()).includes(id)) await session.add(title);
  await session.page.getByRole("switch", { name: title, exact: true }).check();
  await session.button(title).click();
  await session.settle();
}

/** Pastes a variant of the chosen technique that has never been compiled, and waits for its picture. */
export async function edit(session, id, hook, variant) {
  const { page } = session;
  const opening = new RegExp(`^fn ${hook}\\(.*`, "m");
  const text = readFileSync(`shaders/techniques/${id}.wgsl`, "utf8").replace(opening, `$&\n    ${DETOURS[hook](marker(variant))}`);
  await page.locator(".inspector .cm-content").press("ControlOrMeta+a");
  return during(session, async () => {
    await session.paste(text);
    await page.waitForFunction((number) => window.meter.shaders.some((code) => code.includes(number)), marker(variant));
    await session.settle();
  });
}
