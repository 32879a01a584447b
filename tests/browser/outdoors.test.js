// The Lagoon and the Grove, stirred, blown up and painted with a real pointer.

import assert from "node:assert/strict";

import { assertAgrees, assertDiffers, assertSame, colorAt, crop, difference, isGreen, renderNatively, shareOf } from "./pictures.js";
import { onBothBackends } from "./suite.js";

const greenShare = (picture) => shareOf(picture, isGreen);

/** Of each channel, within the square that a field's view fills. */
function brightest(picture) {
  const { data } = crop(picture, [0, 0.1], [1, 0.9]);
  return [0, 1, 2].map((channel) => data.reduce((most, value, at) => (at % 4 === channel ? Math.max(most, value) : most), 0));
}

async function assertOpensAsNative(session, scene, context) {
  const picture = await session.picture();
  assert.equal(await session.page.locator(".stack li.off, .stack li.broken").count(), 0);
  assertAgrees(context, scene, picture, renderNatively(picture, scene));
  return picture;
}

const show = (session, view) => session.page.getByLabel("View", { exact: true }).selectOption(view);

/** Does some steps under a field's view, because SwiftShader takes seconds over each frame of the Lagoon. */
async function unwatched(session, steps) {
  await show(session, "ripples.r");
  await steps();
  await session.settle();
  await show(session, "final");
  await session.settle();
}

onBothBackends(
  {
    async "the Lagoon agrees with native, a drag makes a wake, undo restores it, and a click explodes a crate"(session, _, context) {
      const opening = await assertOpensAsNative(session, "lagoon", context);
      const [wake, sea, land] = [[[0.45, 0.64], [0.7, 0.72]], [[0, 0.65], [0.15, 1]], [[0, 0], [1, 0.5]]];
      await unwatched(session, async () => {
        // A wake shows as well in a coarse frame.
        await session.chooseQuality("Low");
        // Undo replays the last few seconds, which would leave a breeze's ripples slightly different everywhere.
        await session.page.getByRole("slider", { name: "Breeze" }).press("Home");
        await session.button("Reset the fields").click();
      });
      await session.stroke([0.45, 0.67], [0.68, 0.68]);
      const stirred = await session.picture();
      await session.button("Undo").click();
      const calm = await session.picture();
      assertDiffers(crop(stirred, ...wake), crop(calm, ...wake), 0.25);
      for (const far of [sea, land]) assert.ok(difference(crop(stirred, ...far), crop(calm, ...far)).changed < 0.002);

      await show(session, "ripples.r");
      await session.button("Undo").click();
      await session.chooseQuality("Full");
      await session.reopen("Lagoon");
      assertSame(opening, await session.picture());
      await show(session, "ripples.r");
      const heights = await session.picture();
      assertAgrees(context, "ripple heights", heights, renderNatively(heights, "lagoon", "--view", "ripples.r"));

      for (const [object, [u, v]] of [["crate", [0.4, 0.5]], ["mascot", [0.23, 0.59]]]) {
        await unwatched(session, () => session.page.getByRole("slider", { name: "Time" }).press("Home"));
        await session.clickPicture([u, v]);
        await session.page.mouse.move(0, 0);
        await session.button("Loop").waitFor();
        const [blast, near] = [await session.picture(), [[u - 0.1, v - 0.1], [u + 0.1, v + 0.05]]];
        assertDiffers(crop(opening, ...near), crop(blast, ...near), 0.6);
        // The page's ripples have run since it opened. Redo replays them, as the command line does.
        await unwatched(session, async () => {
          await session.button("Undo").click();
          await session.settle();
          await session.button("Redo").click();
        });
        const replayed = await session.picture();
        assertAgrees(context, `${object}, live and replayed`, blast, replayed);
        assertAgrees(context, object, replayed, renderNatively(blast, "lagoon", "--trigger", object, "--time", "0.35"));
        await show(session, "ripples.r");
        await session.button("Undo").click();
      }
    },
  },
  { scene: "lagoon" },
);

onBothBackends(
  {
    async "the Grove agrees with native, a drag brings it to life there, and undo restores it"(session, _, context) {
      await assertOpensAsNative(session, "grove", context);
      // SwiftShader takes ten seconds over each frame of the full meadow.
      await session.chooseQuality("Low");
      const opening = await session.picture();
      const [painted, untouched] = [[[0.85, 0.8], [1, 0.9]], [[0, 0.92], [0.3, 1]]];
      await session.stroke([0.88, 0.86], [0.97, 0.83]);
      const after = await session.picture();
      assert.ok(greenShare(crop(opening, ...painted)) < 0.1 && greenShare(crop(after, ...painted)) > 0.4);
      assert.equal(greenShare(crop(after, ...untouched)), 0);
      await session.button("Undo").click();
      await session.reopen("Grove");
      assertSame(opening, await session.picture());

      // The mask's own view costs a software renderer far less than the forest does.
      await show(session, "mask");
      await session.button("Clear").click();
      assert.deepEqual(brightest(await session.picture()), [0, 0, 0]);
      await session.page.getByText("Brush", { exact: true }).click();
      for (const channel of ["Ground", "Overgrowth"]) await session.toggle(channel);
      await session.page.getByRole("slider", { name: "Radius" }).press("End");
      await session.page.locator(".surface").press("Enter");
      const [red, green, blue] = brightest(await session.picture());
      assert.ok(red === 0 && green === 0 && blue > 200);
      await session.button("Restore all").click();
      assert.equal(colorAt(await session.picture(), 0.98, 0.9)[0], 255);
    },
  },
  { scene: "grove" },
);
