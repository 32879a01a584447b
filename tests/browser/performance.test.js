import assert from "node:assert/strict";

import { assertSame } from "./pictures.js";
import { floorWith, screen } from "./projects.js";
import { onBothBackends } from "./suite.js";

const widthOf = ({ page }) => page.locator("canvas").evaluate((canvas) => canvas.width);

onBothBackends({
  async "a machine that falls behind softens the picture, and pausing sharpens it"(session) {
    const { page } = session;
    const [sharp, full] = [await session.picture(), await widthOf(session)];
    // Display frames that come late make any machine a slow one.
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => setTimeout(request, window.delay, callback);
      window.delay = 80;
    });
    await session.button("Play").click();
    await page.waitForFunction((full) => document.querySelector("canvas").width < full, full);
    await session.button("Export").click();
    assert.equal(Number(await page.getByLabel("Width").inputValue()), full, "an export keeps the full size");
    await page.keyboard.press("Escape");
    await page.evaluate(() => (window.delay = 0));
    await session.button("Pause").click();
    assertSame(sharp, await session.picture());
  },

  async "a chosen quality is remembered, and measuring calls only the GPU's own time GPU time"(session, backend) {
    const { page } = session;
    const full = await widthOf(session);
    await session.button("Performance").click();
    await session.button("Low").click();
    await session.settle();
    assert.equal(await widthOf(session), Math.floor(full / 2));

    await session.button("Measure").click();
    const [passes, costs] = [0, 1].map((index) => page.locator(".timings section").nth(index));
    await costs.getByText("Mine").waitFor();
    await session.button("Measure").waitFor();
    assert.deepEqual(await page.locator(".performance dt").allTextContents(), ["Frame time", "Triangles", "Draws", "Textures"]);
    assert.deepEqual((await page.locator(".performance dd").allTextContents()).slice(1, 3), [String(2 * 48 * 48 + 4), "5"]);
    const isTimed = backend === "webgpu" && (await page.evaluate(async () => (await navigator.gpu.requestAdapter()).features.has("timestamp-query")));
    assert.deepEqual(await passes.locator("li span").allTextContents(), isTimed ? ["Shadow map", "Contact map", "Objects", "Mine", "Display"] : []);
    assert.equal(await passes.getByText("does not time passes").count(), isTimed ? 0 : 1);

    await session.reload();
    await session.settle();
    assert.equal(await widthOf(session), Math.floor(full / 2));
  },
  // All of so small a floor is in view, so none of it is culled.
}, { project: floorWith(screen("return vec3f(pixel.uv, step(1e9, seconds()));"), "Floor", "", 4) });
