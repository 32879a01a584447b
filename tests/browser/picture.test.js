import assert from "node:assert/strict";

import { writeFile, writePyramid } from "./model.js";
import { assertDiffers, assertSame, colorAt } from "./pictures.js";
import { COARSE, onBothBackends, onWebGl } from "./suite.js";

const isGreen = ([red, green, blue]) => green > red + 30 && green > blue + 30;

onBothBackends({
  async "a dropped model appears, a bad file changes nothing, and the props come back"(session) {
    const { page } = session;
    const opening = await session.picture();
    await session.drop([writeFile("broken.glb", "not a model")]);
    await page.getByText("Cannot open broken.glb: it is not a glTF model").waitFor();
    assertSame(opening, await session.picture());

    await session.drop([writePyramid("Pyramid ❤.GLB")]);
    await page.locator(".tab.model", { hasText: "Pyramid ❤.GLB" }).waitFor();
    const withModel = await session.picture();
    assert.ok(isGreen(colorAt(withModel, 0.5, 0.5)) && !isGreen(colorAt(withModel, 0.05, 0.5)));
    await session.button("Remove the model").click();
    assertSame(opening, await session.picture());

    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), session.button("Try your model").click()]);
    await chooser.setFiles(writePyramid("picked.glb"));
    await page.locator(".tab.model", { hasText: "picked.glb" }).waitFor();
    assertSame(withModel, await session.picture());
  },
}, COARSE);

onWebGl({
  async "a click lifts a part into full colour, a drag turns it, and a click puts it down"(session) {
    // The sea is in the photograph of a boat.
    const [sea, bare] = [[0.28, 0.79], [0.5, 0.04]];
    await session.button("Luminance remap").click();
    await session.drag(session.page.getByRole("slider", { name: "Desaturation" }), [0.3, 0.5], [1, 0.5]);
    await session.clickPicture([0.03, 0.6]);
    const resting = await session.picture();
    const saturation = (picture, at) => Math.max(...colorAt(picture, ...at)) - Math.min(...colorAt(picture, ...at));

    await session.clickPicture(sea);
    const lifted = await session.picture();
    assert.ok(saturation(lifted, sea) > saturation(resting, sea) + 40);
    assert.ok(Math.abs(saturation(lifted, bare) - saturation(resting, bare)) < 10);
    await session.drag(session.page.locator("canvas"), sea, [0.3, 0.83]);
    assertDiffers(lifted, await session.picture());
    await session.clickPicture(sea);
    assertSame(resting, await session.picture());
  },

  async "orbit, zoom and the sun each move the picture, and reset brings it back"(session) {
    const [canvas, opening] = [session.page.locator("canvas"), await session.picture()];
    let last = opening;
    const assertMoved = async (share) => assertDiffers(last, (last = await session.picture()), share);
    await session.button("Orbit").click();
    await session.drag(canvas, [0.5, 0.5], [0.7, 0.4]);
    await assertMoved(0.3);
    await session.page.mouse.wheel(0, -300);
    await session.page.evaluate(() => new Promise(requestAnimationFrame));
    await assertMoved(0.3);
    await session.button("Sun").click();
    await session.drag(canvas, [0.5, 0.5], [0.75, 0.6]);
    await assertMoved(0.1);
    await session.button("Reset the camera and the sun").click();
    assertSame(opening, await session.picture());
  },

  async "step, scrub, play and pause move the held clock"(session) {
    const { page } = session;
    const [time, first] = [page.getByRole("slider", { name: "Time" }), await session.picture()];
    await session.button("Step").click();
    assert.equal(await time.getAttribute("aria-valuetext"), "0.20 s");
    assertDiffers(first, await session.picture());
    await session.drag(time, [0.9, 0.5], [0, 0.5]);
    assertSame(first, await session.picture());

    await session.button("Play").click();
    await page.waitForSelector(".scrub input:not([aria-valuetext='0.00 s'])");
    await session.button("Pause").click();
    assertSame(await session.picture(), await session.picture());
    await page.getByRole("slider", { name: "Rate" }).press("End");
    assert.equal(await time.getAttribute("max"), "11");
  },
}, COARSE);
