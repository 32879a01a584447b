// Getting a picture up in whatever browser and window there is.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertDiffers, compareRenderers, renderNatively } from "./pictures.js";
import { GREY, floorWith } from "./projects.js";
import { BACKENDS, FLAGS, launch } from "./session.js";

async function browserFor(context, flags) {
  const browser = await launch(flags);
  context.after(() => browser.close());
  return browser;
}

test("a still and a progress bar show until the first frame, which is on WebGPU and running", async (context) => {
  const session = await (await browserFor(context)).tab();
  const { page } = session;
  await page.addInitScript(() => localStorage.setItem("scumble.theme", "light"));
  const held = page.waitForRequest("**/*.wasm");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(session.origin, { waitUntil: "commit" });
  await held;
  await page.getByRole("status").getByText("Loading").waitFor();
  await page.locator("[data-theme=light] #splash img[src*=workbench]").waitFor();
  assert.deepEqual([await page.locator("body").getAttribute("data-backend"), await page.locator("progress").getAttribute("value")], [null, "0"]);
  await page.locator("progress").evaluate((bar) => (window.bar = bar));
  release();
  await page.waitForSelector("body[data-backend=webgpu]");
  assert.deepEqual([await page.locator("#splash").count(), await page.evaluate(() => window.bar.value)], [0, 0.8]);
  await session.button("Pause").waitFor();
  await session.close();
});

test("with no WebGPU adapter it falls back to WebGL2 by itself", async (context) => {
  const session = await (await browserFor(context, [])).tab({ reducedMotion: "reduce" });
  await session.visit("?scene=<b>nowhere</b>");
  await session.page.waitForSelector("body[data-backend=webgl]");
  await session.page.getByText("There is no scene <b>nowhere</b>").waitFor();
  const picture = await session.picture();
  assert.ok(compareRenderers(picture, renderNatively(picture, "workbench")).agrees, "it shows the Workbench, paused for reduced motion");
  await session.close();
});

test("when WebGPU gives an adapter but no device it falls back too", async (context) => {
  const session = await (await browserFor(context)).tab();
  await session.page.addInitScript(() => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new DOMException("refused"))));
  await session.visit(`?safe${floorWith(GREY)}`);
  await session.page.waitForSelector("body[data-backend=webgl]");
  await session.close();
});

test("with neither, or with no wasm, it explains", async (context) => {
  const browser = await browserFor(context, ["--disable-3d-apis"]);
  const session = await browser.tab();
  await session.visit("");
  assert.match(await session.page.getByRole("alert").textContent(), /cannot draw the picture.*WebGPU or WebGL2.*hardware acceleration/);
  await session.page.route("**/*.wasm", (route) => route.abort());
  await session.page.reload();
  assert.match(await session.page.getByRole("alert").textContent(), /The page did not load/);
});

for (const backend of BACKENDS) {
  test(`on ${backend} the canvas has one pixel for each device pixel as the window changes`, async (context) => {
    const session = await (await browserFor(context, FLAGS[backend])).open(backend, { deviceScaleFactor: 1.5, project: floorWith(GREY) });
    const { page } = session;
    for (const [width, height] of [[360, 640], [700, 400], [1001, 451]]) {
      await page.setViewportSize({ width, height });
      await page.waitForFunction(() => {
        const canvas = document.querySelector("canvas");
        const box = canvas.getBoundingClientRect();
        return Math.abs(canvas.width - 1.5 * box.width) <= 1 && Math.abs(canvas.height - 1.5 * box.height) <= 1;
      });
      assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, scrollY]), [width, 0]);
    }
    const picture = await session.picture();
    assertDiffers(picture, { ...picture, data: Buffer.alloc(picture.data.length, 24) }, 0.9);
    await session.close();
  });
}
