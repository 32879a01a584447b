// No dropped file is thrown away: images wait for a place, and a model takes the files that it lacked.

import assert from "node:assert/strict";

import { assertAccessible } from "./accessible.js";
import { writeFile, writePyramid, writeTile } from "./model.js";
import { colorAt, flatPng, shareOf } from "./pictures.js";
import { floorWith, middle } from "./projects.js";
import { COARSE, onWebGl } from "./suite.js";

const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const WHITE = [255, 255, 255];

const TWO_SLOTS = `//! @texture(left, white, color)
//! @texture(right, white, color)
fn screen(pixel: Pixel) -> vec3f { return select(sample(right, pixel.uv).rgb, sample(left, pixel.uv).rgb, pixel.uv.x < 0.5); }`;
const UNLIT = "fn light(l: Light, s: Surface) -> vec3f { return s.albedo; }";

const SQUARE = `mtllib square.mtl
usemtl glaze
v 0 0 0
v 0 0 1
v 1 0 1
v 1 0 0
vt 0.5 0.5
f 1/1 2/1 3/1 4/1
`;

const images = (...names) => names.map((name) => writeFile(`${name}.png`, flatPng(name === "green" ? GREEN : BLUE)));
const question = ({ page }, name) => page.getByRole("dialog", { name: `Where should ${name} go?` });
const unused = ({ page }) => page.getByRole("group", { name: "Unused images" });
const idle = ({ page }) => page.locator(".task").waitFor({ state: "detached" });

async function halves(session) {
  await idle(session);
  const picture = await session.picture();
  return [colorAt(picture, 0.25, 0.5), colorAt(picture, 0.75, 0.5)];
}

async function complete(session, file, model) {
  await session.drop([file]);
  await session.page.getByText(`${model} now has all its files`).waitFor();
  assert.deepEqual([await session.page.locator("dialog[open]").count(), await unused(session).count()], [0, 0]);
}

async function reload(session) {
  await session.saved();
  await session.reload();
}

onWebGl(
  {
    async "images that are dropped together are asked about in turn"(session) {
      await session.drop(images("blue", "green"));
      await question(session, "blue.png").waitFor();
      await question(session, "blue.png").getByRole("button", { name: "Left" }).click();
      await question(session, "green.png").waitFor();
      await question(session, "green.png").getByRole("button", { name: "Right" }).click();
      await session.page.locator("option:checked", { hasText: "green.png" }).waitFor({ state: "attached" });
      assert.deepEqual([await halves(session), await unused(session).count()], [[BLUE, GREEN], 0]);
    },

    async "an image that is dropped again replaces the first with no question, and stays"(session) {
      await session.drop(images("blue"));
      await question(session, "blue.png").getByRole("button", { name: "Left" }).click();
      const chosen = session.page.locator("option:checked", { hasText: "blue.png" });
      await chosen.waitFor({ state: "attached" });
      for (const color of [GREEN, BLUE]) {
        await session.drop([writeFile("blue.png", flatPng(color))]);
        for (let tries = 0; tries < 100 && String((await halves(session))[0]) !== String(color); ) tries += 1;
        await reload(session);
        assert.deepEqual([await halves(session), await unused(session).count()], [[color, WHITE], 0]);
      }
    },

    async "the images that are left when the dialog is closed wait in a bar"(session) {
      await session.drop(images("blue", "green", "navy"));
      await question(session, "blue.png").getByRole("button", { name: "Close" }).click();
      assert.match(await unused(session).textContent(), /blue\.png and 2 more/);
      await assertAccessible(session, "unused images");
      await session.button("Choose where").click();
      await question(session, "blue.png").getByRole("button", { name: "Left" }).click();
      await question(session, "green.png").waitFor();
      await session.page.keyboard.press("Escape");
      await session.page.locator("option:checked", { hasText: "blue.png" }).waitFor({ state: "attached" });
      assert.deepEqual(await halves(session), [BLUE, WHITE]);
      assert.match(await unused(session).textContent(), /green\.png and 1 more/);
    },

    async "an image that comes with a model which does not use it waits in the bar"(session) {
      await session.drop([...writeTile("tile", flatPng(GREEN)), ...images("blue")]);
      await session.page.locator(".tab.model").waitFor();
      assert.equal(await unused(session).locator("p").textContent(), "blue.png is not used yet.");
      await session.button("Leave them out").click();
      await unused(session).waitFor({ state: "detached" });
    },
  },
  { ...COARSE, project: floorWith(TWO_SLOTS) },
);

onWebGl(
  {
    async "a texture dropped alone completes its model, in one step that can be undone, and stays"(session) {
      const [gltf, buffer, texture] = writeTile("tile", flatPng(GREEN));
      await session.drop([gltf, buffer]);
      await session.page.getByText("it needs the file maps/my glaze.png").waitFor();
      assert.deepEqual(await middle(session), WHITE);
      await complete(session, texture, "tile.gltf");
      assert.deepEqual(await middle(session), GREEN);
      await session.page.locator(".notice").getByRole("button", { name: "Undo" }).click();
      await session.page.getByText("it needs the file maps/my glaze.png").waitFor();
      assert.deepEqual(await middle(session), WHITE);

      await reload(session);
      await session.page.getByText("it needs the file maps/my glaze.png").waitFor();
      await complete(session, texture, "tile.gltf");
      await reload(session);
      assert.deepEqual([await middle(session), await session.page.locator(".notice").count()], [GREEN, 0]);

      await session.drop([writeTile("tile", flatPng(BLUE))[2]]);
      await session.page.getByText("tile.gltf now has the new file").waitFor();
      assert.deepEqual(await middle(session), BLUE);
    },

    async "an OBJ takes its .mtl, and then the texture which that names"(session) {
      await session.drop([writeFile("square.obj", SQUARE)]);
      await session.page.getByText("needs the file square.mtl").waitFor();
      await session.drop([writeFile("square.mtl", "newmtl glaze\nmap_Kd green.png\n")]);
      await session.page.getByText("needs the file green.png").waitFor();
      await complete(session, ...images("green"), "square.obj");
      await reload(session);
      assert.deepEqual(await middle(session), GREEN);
    },

    async "a glTF that could not open without its buffer opens when that is dropped"(session) {
      const [gltf, buffer, texture] = writeTile("tile", flatPng(GREEN));
      await session.drop([gltf, texture]);
      await session.page.getByText("Cannot open tile.gltf: it needs the file tile.bin").waitFor();
      await session.drop([buffer]);
      await session.page.getByText("tile.gltf is on show alone").waitFor();
      assert.deepEqual(await middle(session), GREEN);
      await reload(session);
      assert.deepEqual(await middle(session), GREEN);
    },
  },
  { ...COARSE, project: floorWith(UNLIT) },
);

onWebGl(
  {
    async "on the Hillside a dropped model goes into the brush and says so, and Try your model shows it"(session) {
      const { page } = session;
      await page.getByRole("region", { name: "Build" }).waitFor();
      await session.drop([writePyramid("spire.glb")]);
      await page.getByText("spire.glb is in the brush").waitFor();
      assert.equal(await page.locator(".tab.model").count(), 0);

      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), session.button("Try your model").click()]);
      await chooser.setFiles(writeTile("tile", flatPng(BLUE)));
      await page.getByText("tile.gltf is on show alone").waitFor();
      await page.mouse.move(0, 0);
      const picture = await session.picture();
      assert.ok(shareOf(picture, ([red, green, blue]) => blue > red + 80 && blue > green + 80) > 0.03);
    },
  },
  { ...COARSE, scene: "hillside" },
);
