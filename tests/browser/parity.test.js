// One picture everywhere: each back end against the native renderer.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";

import { writeFile } from "./model.js";
import { assertAgrees, compareRenderers, enabledIn, renderNatively } from "./pictures.js";
import { onBothBackends } from "./suite.js";

const openings = [];

onBothBackends({
  async "the Workbench agrees with native and the other back end, and fails to with any one technique off"(session, _, context) {
    const picture = await session.picture();
    const native = renderNatively(picture, "workbench");
    assertAgrees(context, "native", picture, native);
    for (const other of openings) assertAgrees(context, "other back end", picture, other);
    openings.push(picture);

    const enabled = await session.page.locator(".stack li:not(.off) .name").allTextContents();
    assert.ok(enabled.length >= 4);
    for (const title of enabled) {
      await session.toggle(title);
      const { agrees, inWords } = compareRenderers(await session.picture(), native);
      context.diagnostic(`without ${title}: ${inWords}`);
      assert.ok(!agrees, `the threshold cannot tell that ${title} is off`);
      await session.toggle(title);
    }
  },

  async "every technique and starter compiles, and agrees with native"(session, _, context) {
    const files = ["techniques", "starters"].flatMap((folder) => readdirSync(`shaders/${folder}`).map((name) => `shaders/${folder}/${name}`));
    // These are compiled and compared in their own scenes.
    const compared = readdirSync("static/scenes").flatMap(enabledIn).map((id) => `shaders/techniques/${id}.wgsl`);
    for (const file of files.filter((file) => !compared.includes(file))) {
      // Under one name, so that each replaces the last.
      const copy = writeFile("added.wgsl", readFileSync(file));
      await session.drop([copy]);
      await session.page.locator(".stack li[data-id=added] .name", { hasText: readFileSync(file, "utf8").match(/^\/\/! (.*)/)[1] }).waitFor();
      const picture = await session.picture();
      assert.equal(await session.page.locator(".status").textContent(), "Live", file);
      assertAgrees(context, file.replaceAll("/", " "), picture, renderNatively(picture, "workbench", "--add", copy));
    }
  },

  async "each kind of noise and each view agrees with native"(session, _, context) {
    for (const noise of ["Random", "Sine", "Baked"]) {
      await session.button(noise).click();
      const picture = await session.picture();
      assertAgrees(context, noise, picture, renderNatively(picture, "workbench", "--set", `wobble.noise=${noise}`));
    }
    await session.button("Simplex").click();
    for (const view of ["normals", "contact", "shadow"]) {
      await session.page.getByLabel("View", { exact: true }).selectOption(view);
      const picture = await session.picture();
      assertAgrees(context, view, picture, renderNatively(picture, "workbench", "--view", view));
    }
  },
});
