// A hundred times the placed assets, and ten times the areas.

import { during, meteredTab } from "../browser/meter.js";
import { linkTo } from "../browser/projects.js";
import { WEBGL_ONLY } from "../browser/session.js";
import { COARSE } from "../browser/suite.js";
import { atMost, inFreshBrowser, ratio } from "./rows.js";

const project = (lines, files) => {
  const floor = `objects = [{ name = "floor", kind = "ground", parts = [{ shape.plane.size = 900 }] }]`;
  return linkTo({ ...files, "scumble.toml": ["version = 1", "camera = { pitch = 70, distance = 24 }", "area.size = 39", floor, ...lines].join("\n") });
};

/** The `count` points of a square grid that are nearest to its middle, so that a larger one has the same view. */
function grid(count) {
  const side = Math.ceil(1.2 * Math.sqrt(count));
  const points = Array.from({ length: side * side }, (_, index) => [(index % side) - (side >> 1), Math.floor(index / side) - (side >> 1)]);
  return points.sort((a, b) => Math.hypot(...a) - Math.hypot(...b) || a[0] - b[0] || a[1] - b[1]).slice(0, count);
}

/** Two metres apart, which leaves a dab room for some of its batch. */
function meadow(count) {
  const lines = grid(count).map(([x, z], index) => `grass-tuft ${index + 1} ${2 * x} 0 ${2 * z} 0 0 0 1\n`);
  return project([`placed = """\n${lines.join("")}"""`]);
}

function town(count) {
  const square = (x, z, side) => JSON.stringify([[x, z], [x + side, z], [x + side, z + side], [x, z + side]]);
  const area = ([x, z]) => {
    const houses = [2, 9].map((along) => `{ style = "brick", points = ${square(20 * x + along, 20 * z + along, 5)} }`);
    return [`areas/${x}_${z}.toml`, `outline = ${square(20 * x, 20 * z, 16)}\npolygons = [${houses}]`];
  };
  const files = Object.fromEntries(grid(count).map(area));
  return project([`areas = ${JSON.stringify(Object.keys(files))}`], files);
}

async function open(browser, link) {
  const session = await (await meteredTab(browser, COARSE)).start(`?safe${link}`, "webgl");
  await session.settle();
  await session.button("Build").click();
  return session;
}

/** From the press to the picture with its batch in. It is then undone, so that each dab meets the same ground. */
async function dab(session) {
  const { page } = session;
  await page.mouse.move(...(await session.pointOn(page.locator("canvas"), [0.5, 0.5])));
  await session.settle();
  await page.evaluate(() => addEventListener("pointerdown", () => (window.pressed = performance.now()), { capture: true, once: true }));
  const { frames } = await during(session, () => page.mouse.down().then(() => session.settle()));
  const time = frames[0].finished - (await page.evaluate(() => window.pressed));
  await page.mouse.up();
  await page.getByText(/^Placed [1-9]/).waitFor();
  await session.button("Undo").click();
  await session.saved();
  return time;
}

/** The megabytes of loaded detail after a pan across three areas, and of the whole wasm memory. */
async function detail(browser, count) {
  const session = await open(browser, town(count));
  await session.button("Areas").click();
  for (let step = 0; step < 100; step++) await session.page.locator(".surface").press("Shift+ArrowLeft");
  await session.settle();
  const megabytes = Number((await session.page.locator(".map figcaption").textContent()).match(/([\d.]+) MB/)[1]);
  return [megabytes, await session.page.evaluate(() => window.meter.memory.buffer.byteLength / 1e6)];
}

export async function* sets() {
  const run = (use) => inFreshBrowser(use, undefined, WEBGL_ONLY);
  yield await run(async (browser) => {
    const [many, few] = [await open(browser, meadow(100_000)), await open(browser, meadow(1000))];
    return ratio("a dab among 100,000 placed assets, over one among 1,000", 1.5, () => dab(many), () => dab(few), 15);
  });
  const [[more, allOfMore], [less, allOfLess]] = [await run((browser) => detail(browser, 400)), await run((browser) => detail(browser, 40))];
  const words = `${more} MB against ${less} MB, of ${allOfMore.toFixed(0)} MB and ${allOfLess.toFixed(0)} MB of wasm memory`;
  yield atMost("loaded detail with 400 areas, over that with 40", more / less, 1.2, words);
}
