import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { choose, edit, flick, idle, marker, openMetered, slide } from "./costs.js";
import { BACKENDS, FLAGS, launch } from "./session.js";
import { COARSE } from "./suite.js";

for (const backend of BACKENDS) {
  test(`on ${backend} the Workbench draws and builds only what has changed`, async (context) => {
    const browser = await launch(FLAGS[backend]);
    context.after(() => browser.close());
    const session = await openMetered(browser, backend, "workbench", { ...COARSE, deviceScaleFactor: 0.25 });

    // At the slowest rate even a software renderer has time to draw too much.
    await session.page.getByRole("slider", { name: "Rate" }).press("Home");
    await session.settle();
    const { rate, paused, stray } = await idle(session, 3);
    assert.deepEqual({ paused, stray }, { paused: 0, stray: 0 });
    assert.ok(rate <= 2, `${rate} frames a second`);

    // Once its draft is stored, a paused page asks for an animation frame only now and then. A slow machine gives fewer still.
    await session.saved();
    const ticks = () => session.page.evaluate(() => window.meter.ticks);
    const [before, began] = [await ticks(), performance.now()];
    await pause(1000);
    const tickRate = (1000 * ((await ticks()) - before)) / (performance.now() - began);
    assert.ok(tickRate < 15, `${tickRate} animation frames a second`);

    assert.deepEqual(await slide(session), { delay: 1, frames: 1, made: { pipelines: 0, textures: 0, buffers: 0 } });

    // The second flick comes after the leaner pipelines have taken over.
    for (const state of ["off", "on"]) {
      assert.deepEqual(await flick(session, "Painted accents"), { delay: 1, pipelines: 0 }, state);
      await session.settle();
    }

    for (const [variant, [id, title, hook]] of [["brush", "Brush strokes", "surface"], ["vignette", "Vignette", "screen"]].entries()) {
      await choose(session, id, title);
      const { frames, made, shaders } = await edit(session, id, hook, variant);
      const holders = shaders.filter((code) => code.includes(marker(variant))).length;
      assert.deepEqual([frames.length, made.pipelines, holders], [1, 1, 1], `the frames, pipelines and shaders of an edit to ${id}`);
    }
    await session.close();
  });
}
