// The Build tool, worked with a real pointer: assets on the Hillside, the Lagoon's pool and town, and the finer controls.

import assert from "node:assert/strict";

import { assertAccessible } from "./accessible.js";
import { writePyramid } from "./model.js";
import { assertAgrees, assertDiffers, assertSame, crop, renderNatively } from "./pictures.js";
import { floorWith, screen } from "./projects.js";
import { onBothBackends, onWebGl } from "./suite.js";

const panel = ({ page }) => page.getByRole("region", { name: "Build" });
const status = (session) => panel(session).locator("p[role=status]").textContent();
const slider = (session, name) => panel(session).getByRole("slider", { name, exact: true, includeHidden: true });

/** Without ghosts. */
async function still(session) {
  await session.page.mouse.move(0, 0);
  return session.picture();
}

async function hover(session, at) {
  await session.page.mouse.move(...(await session.pointOn(session.page.locator("canvas"), at)));
  return session.picture();
}

/** The dots of one layer of the handles, from 0 to 1 on the picture. */
async function handles({ page }, layer) {
  const [path, { width, height }] = [await page.locator(`.handles .${layer}`).getAttribute("d"), await page.locator("canvas").boundingBox()];
  return [...path.matchAll(/M(\S+) ([^h]+)h0/g)].map(([, x, y]) => [x / width, y / height]);
}

async function assertSurvivesReload(session, picture) {
  await session.saved();
  await session.reload();
  assertSame(picture, await still(session));
}

onBothBackends(
  {
    async "the Hillside agrees with native, and a painted cliff is undone, redone and there after a reload"(session, _, context) {
      await session.button("Choose none").click();
      const opening = await still(session);
      assertAgrees(context, "hillside", opening, renderNatively(opening, "hillside"));

      for (const name of ["Fern", "Rock"]) await session.button(name).click();
      await session.page.getByText("Scatter and spacing").click();
      await slider(session, "Slope from").fill("50");
      await session.drag(session.page.locator("canvas"), [0.56, 0.46], [0.7, 0.45]);
      const [painted, cliff, meadow] = [await still(session), [[0.5, 0.38], [0.76, 0.52]], [[0.7, 0.7], [1, 1]]];
      assert.match(await status(session), /^Placed \d\d of \d\d/);
      assertDiffers(crop(opening, ...cliff), crop(painted, ...cliff), 0.08);
      assertSame(crop(opening, ...meadow), crop(painted, ...meadow));

      await session.clickPicture([0.85, 0.85]);
      assert.equal(await status(session), "Placed 0 of 12: 12 were outside the slope filter.");
      await session.button("Undo").click();
      assertSame(opening, await still(session));
      await session.button("Redo").click();
      await assertSurvivesReload(session, painted);
    },
  },
  { scene: "hillside" },
);

onWebGl(
  {
    async "the Lagoon's pool is reshaped, marked while it crosses and there after a reload, and its town loads"(session) {
      const [canvas, opening] = [session.page.locator("canvas"), await session.picture()];
      assert.equal(await panel(session).count(), 0);
      await session.button("Build").click();
      await panel(session).waitFor();
      await session.clickPicture([0.6, 0.7]);
      const points = await handles(session, "points");
      assert.equal(points.length, 9);
      await session.drag(canvas, points[3], [points[3][0], points[3][1] - 0.06]);
      const [reshaped, near] = [await still(session), [[points[3][0] - 0.05, points[3][1] - 0.05], [points[3][0] + 0.05, points[3][1]]]];
      assertDiffers(crop(opening, ...near), crop(reshaped, ...near), 0.4);

      await session.drag(canvas, points[4], [0.5, 0.97]);
      assert.match(await status(session), /^Not rebuilt: its outline crosses itself/);
      assert.equal((await handles(session, "mistake")).length, 1);
      await session.button("Undo").click();
      assertSame(reshaped, await still(session));
      await assertSurvivesReload(session, reshaped);

      await session.page.getByLabel("View", { exact: true }).selectOption("zones");
      await session.page.getByText(/^0 of \d+ in detail, 0.00 MB/).waitFor();
      await session.page.mouse.click(...(await session.pointOn(session.page.locator(".map svg"), [0.5, 0.6])));
      await session.page.getByText(/^[1-8] of \d+ in detail/).waitFor();
    },
  },
  { scene: "lagoon" },
);

onWebGl(
  {
    async "ghosts follow the keys and the wheel, the eraser erases, and a dropped model joins the palette"(session) {
      const { page } = session;
      await session.button("Build").click();
      await panel(session).waitFor();
      // The tiles' pictures follow the panel, one at a time.
      await page.waitForFunction(() => {
        const pictures = [...document.querySelectorAll(".tile img")];
        return pictures.length > 5 && pictures.every((picture) => picture.naturalWidth > 0);
      });
      const [bare, first] = [await still(session), await hover(session, [0.5, 0.5])];
      assertDiffers(bare, first);
      let last = first;
      const shifted = (modifiers) => async () => {
        for (const key of modifiers) await page.keyboard.down(key);
        await page.mouse.wheel(0, -100);
        for (const key of modifiers) await page.keyboard.up(key);
      };
      const presses = ["r", "t"].map((key) => () => page.keyboard.press(key));
      for (const change of [...presses, ...[["Shift"], ["Shift", "Alt"], ["Shift", "Control"], ["Alt"]].map(shifted)]) {
        await change();
        await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
        const next = await session.picture();
        assertDiffers(last, next, 0.001);
        last = next;
      }
      assert.deepEqual(await Promise.all(["Yaw", "Pitch", "Roll", "Scale"].map((name) => slider(session, name).inputValue())), ["10", "10", "10", "1.1"]);

      await page.locator(".surface").press("Enter");
      assertDiffers(bare, await still(session));
      await page.keyboard.press("e");
      await session.drag(page.locator("canvas"), [0.48, 0.5], [0.52, 0.5]);
      assertSame(bare, await still(session));
      await page.keyboard.press("e");

      await session.drop([writePyramid("spire.glb")]);
      await panel(session).getByRole("button", { name: "Spire", pressed: true }).waitFor();
      await session.clickPicture([0.5, 0.5]);
      const spires = await still(session);
      assertDiffers(bare, spires);
      for (const summary of await panel(session).locator("summary").all()) await summary.click();
      await assertAccessible(session, "the asset brush");
      await assertSurvivesReload(session, spires);
    },

    async "a polygon is made, gains and loses a point, has its profile edited and goes into an area"(session) {
      const { page } = session;
      for (const name of ["Build", "Polygons", "Lawn"]) await session.button(name).click();
      await session.clickPicture([0.5, 0.5]);
      const [made, [middle]] = [await still(session), await handles(session, "middles")];
      await session.drag(page.locator("canvas"), middle, [middle[0], middle[1] - 0.15]);
      assert.equal((await handles(session, "points")).length, 5);
      assertDiffers(made, await still(session));
      await page.keyboard.press("Delete");
      assertSame(made, await still(session));

      await page.getByText("Edge profile").click();
      const [, x, y] = (await page.locator(".profile .chosen").getAttribute("d")).match(/M(\S+) ([^h]+)h0/);
      await session.drag(page.locator(".profile"), [x / 400, y / 220], [1.2, y / 220]);
      const flared = await still(session);
      assertDiffers(made, flared);
      await assertAccessible(session, "the polygon editor");

      for (const name of ["Areas", "New area"]) await session.button(name).click();
      await page.getByText(/^1 of 1 in detail/).waitFor();
      await assertAccessible(session, "the areas");
      await page.locator(".stack .name").click();
      assert.equal(await panel(session).count(), 0);
      await assertSurvivesReload(session, flared);
    },
  },
  { project: floorWith(screen("return pixel.color;")) },
);
