// What the editor offers, and looking into the picture.

import assert from "node:assert/strict";
import { test } from "node:test";

import { colorAt } from "./pictures.js";
import { GREY, floorWith, middle, screen } from "./projects.js";
import { WEBGL_ONLY, launch } from "./session.js";
import { onBothBackends } from "./suite.js";

test("completion, hover, fixes, dragging, swatches and sliders all change the code and the picture", async (context) => {
  const browser = await launch(WEBGL_ONLY);
  context.after(() => browser.close());
  const session = await browser.open("webgl", { project: floorWith(screen("return vec3f(0.0, 0.0, 1.0) * 0.5;")) });
  const { page } = session;

  await page.getByLabel("Colour").fill("#ffffff");
  const [x, y] = await session.hover("0.5");
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 5 });
  await page.mouse.up();
  assert.deepEqual([await session.code(), await middle(session)], [screen("return vec3f(1.0, 1.0, 1.0) * 0.25;"), [137, 137, 137]]);
  await session.button("Undo").click();
  assert.deepEqual(await middle(session), [188, 188, 188]);

  await session.hover("0.5");
  await session.button("Make this a slider").click();
  await page.getByLabel("Amount value").fill("1");
  await page.keyboard.press("Enter");
  await session.button("Write values to source").click();
  await page.locator(".cm-line", { hasText: "@default(1)" }).waitFor();
  assert.deepEqual(await middle(session), [255, 255, 255]);

  await session.replaceCode(screen("var c = pixel.color;\n    return c;"));
  await session.clickLine("var c");
  await page.keyboard.type("\nc.r = lerp(0.5, 0.0, lumi");
  await page.locator(".cm-completionInfo", { hasText: "How bright a linear colour looks." }).waitFor();
  await page.locator(".cm-completionLabel", { hasText: "luminance" }).click();
  await session.edit((keyboard) => keyboard.type("(c * 0.0));"));
  await session.button("Use mix").click();
  assert.deepEqual([await middle(session), await page.locator(".finding").count()], [[188, 0, 0], 0]);

  await session.hover("luminance");
  await page.locator(".assist-card", { hasText: "fn luminance(color: vec3f) -> f32" }).waitFor();
  await session.button("Go to source").click();
  assert.match(await page.getByRole("dialog", { name: "The prelude: color.wgsl" }).locator(".assist-shown-line").textContent(), /^fn luminance/);
  await session.close();
});

const SHADE = `fn shade(color: vec3f, s: Surface) -> vec3f {
    let side = select(-1234.5, 600.0, s.position.x > 0.0);
    return s.albedo;
}`;

onBothBackends(
  {
    async "a probe draws a variable and reads it back, and a picked material can be repainted"(session) {
      const { page } = session;
      await session.replaceCode(SHADE);
      await session.hover("side");
      await session.button("Probe").click();
      const picture = await session.picture();
      assert.deepEqual([colorAt(picture, 0.2, 0.5), colorAt(picture, 0.8, 0.5)], [[21, 63, 105], [51, 51, 51]]);
      assert.equal(await page.getByRole("group", { name: "Probe" }).locator("output").textContent(), "3000");
      await page.mouse.move(...(await session.pointOn(page.locator("canvas"), [0.2, 0.5])));
      await page.locator(".pixel output", { hasText: /^-1234\.5$/ }).waitFor();
      await session.button("Stop probing").click();

      await session.button("Inspect").click();
      await session.clickPicture([0.5, 0.3]);
      await page.getByRole("group", { name: "Material" }).getByLabel("Light", { exact: true }).fill("#336699");
      assert.deepEqual([await middle(session), await page.getByLabel("Set for").inputValue()], [[51, 102, 153], "lino"]);
    },

    async "the wipe shows a technique off, its original and a pinned look, and presets and building up change the rest"(session) {
      const { page } = session;
      const sides = async (left = 0.3) => session.picture().then((picture) => [colorAt(picture, left, 0.5), colorAt(picture, 0.7, 0.5)]);
      const [white, black, grey] = [[255, 255, 255], [0, 0, 0], [188, 188, 188]];
      await session.replaceCode(screen("return vec3f(1.0);"));
      await session.button("Compare").click();
      assert.deepEqual((await sides()).map(([red, ...rest]) => [red > 200, ...rest]), [[true, 0, 0], [true, 255, 255]]);
      await session.button("Original").click();
      assert.deepEqual(await sides(), [grey, white]);
      await session.button("Pinned").click();
      await session.replaceCode(screen("return vec3f(0.0);"));
      assert.deepEqual(await sides(), [white, black]);
      await session.drag(page.getByRole("slider", { name: "Wipe" }), [0.5, 0.3], [-5, 0.3]);
      assert.deepEqual([await sides(), (await sides(0.2))[0]], [[black, black], white]);

      await session.button("One by one").click();
      assert.ok((await middle(session))[0] > 200);
      await session.button("One more").click();
      assert.deepEqual(await middle(session), black);
      await session.button("Stop adding one by one").click();

      await session.toggle("Mine");
      await session.button("Save as a preset").click();
      await page.keyboard.type("<b>Bare</b>\n");
      await page.getByRole("combobox", { name: "Preset" }).selectOption("Original");
      assert.deepEqual(await middle(session), black);
      await page.getByRole("combobox", { name: "Preset" }).selectOption("<b>Bare</b>");
      assert.ok((await middle(session))[0] > 200);
    },
  },
  { project: floorWith(GREY) },
);
