// The Explore tool, played with real keys and clicks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { assertAccessible } from "./accessible.js";
import { assertDiffers, colorAt, crop, isGreen, renderNatively, shareOf } from "./pictures.js";
import { COARSE, onBothBackends, onWebGl } from "./suite.js";

const isGinger = ([red, green, blue]) => red > 200 && green > 90 && green < 190 && blue < 90;
const bar = ({ page }) => page.getByRole("group", { name: "Explore" });
const reach = ({ page }, state) => page.waitForSelector(`.explore[data-state=${state}]`);
const show = ({ page }, view) => page.getByLabel("View", { exact: true }).selectOption(view);

async function explore(session) {
  await session.button("Explore").click();
  await reach(session, "Idle");
}

/** Holds keys down until something has happened, and pauses at that very frame, however slowly frames are drawn. */
async function runUntil(session, keys, selector, ticksMore) {
  const { page } = session;
  const paused = page.evaluate(
    async ([selector, seconds]) => {
      const frame = () => new Promise(requestAnimationFrame);
      while (!document.querySelector(selector)) await frame();
      for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) await frame();
      document.querySelector("button[aria-label=Pause]").click();
    },
    [selector, ticksMore / 60],
  );
  for (const key of keys) await page.keyboard.down(key);
  await paused;
  for (const key of keys) await page.keyboard.up(key);
}

onBothBackends(
  {
    async "the mascot swims across the pool, leaves ripples along the way and climbs out"(session) {
      // This scene has the most tools, and the window is the narrowest with three columns.
      const [tools, picture] = await Promise.all([".tools", ".picture"].map((part) => session.page.locator(part).boundingBox()));
      assert.ok(tools.x >= picture.x && tools.width <= picture.width && tools.height < 50);
      await session.page.getByRole("slider", { name: "Breeze" }).press("Home");
      // By then, the ripples that the scene opens with are over.
      await session.page.getByRole("slider", { name: "Time" }).press("End");
      // The field's own view costs a software renderer far less than the scene does.
      await show(session, "ripples.r");
      const calm = await session.picture();
      await explore(session);
      // On a field's view, a click falls straight down. A held key would let a slow frame carry it on to the jellyfish.
      await session.clickPicture([0.53, 0.622]);
      await runUntil(session, [], ".explore[data-state=Paddle], .explore[data-state=Float]", 60);
      const wake = await session.picture();
      const [behind, sea] = [[[0.41, 0.58], [0.5, 0.66]], [[0, 0.2], [0.25, 0.8]]];
      assertDiffers(crop(calm, ...behind), crop(wake, ...behind), 0.3);
      assert.deepEqual(crop(calm, ...sea).data, crop(wake, ...sea).data);
      await show(session, "final");
      assert.ok(shareOf(crop(await session.picture(), [0.4, 0.4], [0.8, 0.75]), isGinger) > 0.005);

      // This one is on the far deck.
      await show(session, "ripples.r");
      await session.clickPicture([0.578, 0.385]);
      await reach(session, "Idle");
      assert.equal(await bar(session).getByRole("status").textContent(), "Click where to go, or use WASD");
    },
  },
  { scene: "lagoon", ...COARSE },
);

onBothBackends(
  {
    async "the mascot walks through the Grove, which grows along its way and round the first shrine"(session) {
      await show(session, "mask");
      await session.button("Clear").click();
      await explore(session);
      const { width, height } = await session.page.locator("canvas").boundingBox();
      // The mask spans 38 metres about [0, -3], and fills the picture's width.
      const onMask = ([x, z]) => [0.5 + x / 38, 0.5 + ((z + 3) / 38) * (width / height)];
      const isRestored = (picture, at) => colorAt(picture, ...onMask(at))[0] > 128;
      await runUntil(session, ["d"], ".explore[data-state=Run]", 70);
      const trail = await session.picture();
      assert.deepEqual([[-1, 13.6], [1.5, 13.6], [-9, 12], [1.5, 10]].map((at) => isRestored(trail, at)), [true, true, false, false]);

      await session.clickPicture(onMask([-0.6, 8.9]));
      await bar(session).getByText("1 of 3 shrines lit").waitFor();
      await runUntil(session, [], ".explore", 200);
      assert.ok(isRestored(await session.picture(), [-9, 12]));
      await show(session, "final");
      assert.ok(shareOf(crop(await session.picture(), [0, 0.6], [1, 1]), isGreen) > 0.4);
    },
  },
  { scene: "grove", ...COARSE },
);

onWebGl(
  {
    async "Explore is fetched when chosen, shows its workings, leaves the editor its keys, and records a track"(session) {
      const { page } = session;
      const isFetched = () => page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("split_explore")));
      const opening = await session.picture();
      assert.equal(await isFetched(), false);
      await explore(session);
      assert.ok(await isFetched());

      await session.button("States").click();
      await runUntil(session, ["Space"], ".explore[data-state=Jump], .explore[data-state=Fall]", 0);
      assert.deepEqual((await page.locator(".state[aria-current=true] > span").allTextContents()).slice(0, 3), ["Mascot", "Free", "Airborne"]);
      await assertAccessible(session, "the state diagram");
      await session.button("Animation").click();
      assert.deepEqual(await Promise.all(["switch", "slider"].map((role) => bar(session).getByRole(role).count())), [6, 12]);
      await bar(session).getByRole("switch", { name: "Tail" }).click();
      await assertAccessible(session, "the animation's controls");
      await session.button("Animation").click();
      await session.button("Mesh").click();
      await page.waitForSelector(".explore-paths .mesh[d*=z]");
      await session.clickPicture([0.7, 0.14]);
      await bar(session).getByText("There is no way to walk there").waitFor();

      await session.button("Record").click();
      await page.locator(".cm-content").click();
      await page.keyboard.press("Control+End");
      await page.keyboard.type("// wasd wasd");
      assert.match(await session.code(), /\/\/ wasd wasd$/);
      await page.locator(".surface").focus();
      await runUntil(session, ["ArrowRight"], ".explore[data-state=Run]", 30);
      const track = await session.download(session.button("Record"));
      assert.match(readFileSync(track, "utf8"), /^scumble track 1\n\d+ 0 0\n\d+ 1 0\n$/);
      assert.ok(shareOf(crop(renderNatively(opening, "hillside", "--track", track), [0.4, 0.45], [0.7, 0.7]), isGinger) > 0.01);

      await session.button("Orbit").click();
      assert.equal(await bar(session).count(), 0);
      assert.equal(await session.button("Reset the camera and the sun").isVisible(), false);
    },
  },
  { scene: "hillside" },
);
