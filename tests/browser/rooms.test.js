// The Paper rooms: editing a floorplan, walking, and the wipe that leads there.

import assert from "node:assert/strict";

import { assertAccessible } from "./accessible.js";
import { assertAgrees, assertDiffers, assertSame, renderNatively } from "./pictures.js";
import { GREY, floorWith } from "./projects.js";
import { COARSE, onBothBackends, onWebGl } from "./suite.js";

const gridOf = (session) => session.page.getByRole("application", { name: /^The plan/ });
const statusOf = (session) => session.page.locator(".plan [role=status]").textContent();

/** Between two points of the grid, which has half a metre of margin. */
async function draw(session, tool, ...ends) {
  await session.page.getByRole("group", { name: "Plan tools" }).getByRole("button", { name: tool }).click();
  await session.drag(gridOf(session), ...ends.map(([x, z]) => [(x + 0.5) / 13, (z + 0.5) / 10]));
}

onBothBackends(
  {
    async "the rooms agree with native, follow their floorplan, and stay as they are while it crosses"(session, _, context) {
      const opening = await session.picture();
      assertAgrees(context, "paper-rooms", opening, renderNatively(opening, "paper-rooms"));
      await session.button("Floorplan").click();
      await draw(session, "Props", [3, 4], [8, 7]);
      const furnished = await session.picture();
      assertDiffers(opening, furnished);

      await draw(session, "Wall", [5, 4], [12, 6]);
      assert.match(await statusOf(session), /^Not built: walls cross near \d, \d\.$/);
      assertSame(furnished, await session.picture());
      for (let step = 0; step < 2; step += 1) await session.button("Undo").click();
      assert.doesNotMatch(await statusOf(session), /Not built/);

      await session.page.emulateMedia({ reducedMotion: "reduce" });
      await session.button("The next room").click();
      const next = await session.picture();
      assertAgrees(context, "room 3", next, renderNatively(next, "paper-rooms", "--room", "3"));
    },
  },
  // At the usual size the screens' lattices are far thinner than a pixel, which each rasteriser rounds in its own way.
  { scene: "paper-rooms", viewport: { width: 1100, height: 620 } },
);

onWebGl(
  {
    async "a plan can be drawn with the keyboard and watched being built, and is there after a reload"(session) {
      const { page } = session;
      await session.button("Floorplan").click();
      await session.button("Platform").click();
      await assertAccessible(session, "the plan view");
      const platforms = () => page.locator(".plan .platforms").getAttribute("d");
      for (const key of ["ArrowRight", "ArrowDown", "Enter", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"]) await gridOf(session).press(key);
      const drawn = await platforms();
      assert.ok(drawn.endsWith("M1 1H2V3H1z"), drawn);
      for (const key of ["Enter", "ArrowRight", "ArrowDown", "Escape"]) await gridOf(session).press(key);
      assert.equal(await platforms(), drawn);

      await page.getByRole("slider", { name: "Slow motion" }).press("End");
      await page.waitForFunction(() => Math.abs(document.querySelector(".plan progress").value - 0.5) < 0.49);
      await session.saved();
      await session.reload();
      await session.button("Floorplan").click();
      assert.equal(await platforms(), drawn);

      // Undo walks back to the room that was changed, and a step asked for in the same moment is not lost.
      await page.emulateMedia({ reducedMotion: "reduce" });
      await session.button("Platform").click();
      for (const key of ["Enter", "ArrowRight", "ArrowDown", "Enter"]) await gridOf(session).press(key);
      await session.button("The next room").click();
      await page.evaluate(() => ["Undo", "The next room", "The next room"].forEach((name) => document.querySelector(`button[aria-label="${name}"]`).click()));
      await session.settle();
      assert.equal(await page.locator(".bar.rooms > strong").textContent(), "Room 4");
    },
  },
  { scene: "paper-rooms", ...COARSE },
);

onWebGl(
  {
    async "a wipe covers the picture between scenes and then goes, except under reduced motion"(session) {
      const { page } = session;
      await page.evaluate(() => {
        window.wipes = [];
        const note = (records) => window.wipes.push(...records.map(({ target }) => target.className));
        new MutationObserver(note).observe(document.querySelector(".brush-outline + div"), { attributeFilter: ["class"] });
      });
      await session.button("Paper rooms").click();
      await page.waitForFunction(() => window.wipes.length === 3);
      assert.deepEqual(await page.evaluate(() => window.wipes.splice(0)), ["transition closing", "transition opening", ""]);

      await page.emulateMedia({ reducedMotion: "reduce" });
      await session.button("Floor").click();
      await page.locator(".tab[aria-current=true]", { hasText: "Floor" }).waitFor();
      await session.settle();
      assert.deepEqual(await page.evaluate(() => window.wipes), []);
    },
  },
  { project: floorWith(GREY), ...COARSE },
);
