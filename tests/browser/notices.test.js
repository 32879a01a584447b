// What the page says goes with its cause and reads as prose, and small controls do as they look.

import assert from "node:assert/strict";

import { writeFile, writeTile } from "./model.js";
import { flatPng } from "./pictures.js";
import { GREY, linkTo, screen } from "./projects.js";
import { COARSE, onWebGl } from "./suite.js";

const QUOTING = `//! Mine
//! Multiplies \`pixel.color\` by a level.
struct Params {
    /// What \`pixel.color\` is multiplied by.
    /// @range(0, 1) @default(0.5)
    level: f32,
}
fn screen(pixel: Pixel, p: Params) -> vec3f { return pixel.color * p.level; }`;

const HALL = linkTo({
  "scumble.toml": `version = 1
title = "Hall"
camera = { pitch = 50, distance = 22 }
stack = [{ technique = "mine" }, { technique = "second" }, { technique = "third" }, { technique = "fourth" }]
materials.card = { light = "#ddccaa" }
groups.tile = [{ shape.box.size = [1, 0.5, 0.1] }]

[rooms]
seed = 7
plans = [{ name = "Hall", walls = [[0, 2, 0, 0], [0, 0, 6, 0], [6, 0, 6, 2], [6, 4, 0, 4]], doors = [[0, 4, 0, 2], [6, 2, 6, 4]] }]
biome = { base = "card", walls = { tile = 1 } }`,
  "mine.wgsl": QUOTING,
  ...Object.fromEntries(["second", "third", "fourth"].map((id) => [`${id}.wgsl`, screen("return pixel.color;")])),
});

/** Of all text and tooltips, shown or not, apart from code. */
async function assertNoBackticks({ page }) {
  const found = await page.evaluate(() => {
    const elements = [...document.body.querySelectorAll(":not(script, style, .cm-content, .cm-content *, pre *)")];
    const texts = elements.flatMap((element) => [element.title, element.ariaLabel, ...[...element.childNodes].map((node) => node instanceof Text && node.data)]);
    return texts.filter((text) => text && text.includes("`"));
  });
  assert.deepEqual(found, []);
}

const select = ({ page }, id) => page.locator(`.stack li[data-id=${id}] .name`).click();

onWebGl(
  {
    async "a refusal stays while one looks around, and goes at the next change to the work"(session) {
      const refusal = session.page.getByText("Cannot open notes.txt");
      for (const change of [() => session.toggle("Second"), () => session.replaceCode(GREY), () => session.button("Undo").click()]) {
        await session.drop([writeFile("notes.txt", "milk")]);
        await refusal.waitFor();
        await select(session, "third");
        await session.settle();
        assert.equal(await refusal.count(), 1);
        await change();
        await refusal.waitFor({ state: "detached" });
      }
    },

    async "a seed that is refused leaves its box"(session) {
      await session.button("Floorplan").click();
      const seed = session.page.getByLabel("Seed");
      const refusal = session.page.getByText("A seed is a whole number");
      for (const [typed, kept] of [["-3", "7"], ["12", "12"], ["1.5", "12"], ["99999999999", "12"], ["", "12"]]) {
        await seed.fill(typed);
        await seed.press("Enter");
        await refusal.waitFor({ state: typed === kept ? "detached" : "visible" });
        assert.equal(await seed.inputValue(), kept);
      }
    },

    async "no backtick shows in a summary, a tooltip, a field's problem, a notice or a mistake"(session) {
      const { page } = session;
      await select(session, "mine");
      await page.getByLabel("Level value").fill("lots");
      await page.keyboard.press("Enter");
      await page.locator(".problem").waitFor();
      await session.drop([writeTile("tile", flatPng([0, 0, 0]))[0]]);
      await page.locator(".notice.warning .quoted").waitFor();
      await page.getByRole("slider", { name: "Level" }).hover();
      await assertNoBackticks(session);

      await session.replaceCode(screen("return pixel.colour;"));
      await session.underlined();
      await session.hover("colour");
      await page.locator(".cm-tooltip").first().waitFor();
      await assertNoBackticks(session);
    },

    async "no backtick shows in the dialogs"(session) {
      const { page } = session;
      for (const [name, last] of [["+ Add a technique", ".choices button"], ["Lessons", "li"], ["Share", "button"], ["Performance", "button"], ["Shortcuts and display", "button"]]) {
        await session.button(name).click();
        await page.locator(`dialog[open] ${last}`).first().waitFor();
        await page.keyboard.press("Escape");
      }
      await session.button("Export").click();
      await session.button("Code and meshes").click();
      await assertNoBackticks(session);
    },

    async "Enter in the Loop form saves a GIF, even after a video"(session) {
      const { page } = session;
      for (const [save, extension] of [[() => session.button("Save video").click(), /\.(mp4|webm)$/], [() => page.keyboard.press("Enter"), /\.gif$/]]) {
        await session.button("Export").click();
        await session.button("Loop").click();
        for (const [label, value] of [["Width", "32"], ["Height", "32"], ["Seconds", "0.2"]]) await page.getByLabel(label).fill(value);
        assert.match(await session.download({ click: save }), extension);
      }
    },

    async "the row that is selected after a Remove stays selected when it is moved"(session) {
      const selected = () => session.page.locator(".stack li.selected").getAttribute("data-id");
      await select(session, "second");
      await session.button("Remove").click();
      await session.settle();
      const id = await selected();
      const before = await session.stackIds();
      await session.page.locator(".stack li.selected .grip").press(before[0] === id ? "ArrowDown" : "ArrowUp");
      await session.settle();
      assert.notDeepEqual(await session.stackIds(), before);
      assert.equal(await selected(), id);
    },
  },
  { ...COARSE, project: HALL },
);

const PAINTED_OUT = linkTo({
  "scumble.toml": `version = 1
stack = [{ technique = "mine" }]
recorded = [{ tick = -300000, radius = 1, hardness = 0.5, strength = 1, channels = [1, 1, 1], points = "${"0,0,0 ".repeat(216_001)}" }]
objects = [{ name = "land", kind = "ground", parts = [{ shape.terrain = { size = 40, middle = 16, cell = 2 } }] }]`,
  "mine.wgsl": "//! @field(mask, size = 4, painted)\nfn simulate(cell: Cell) -> vec4f { return cell.value; }",
});

onWebGl(
  {
    async "at the limit on strokes, Explore says why the mascot does not paint"(session) {
      await session.button("Explore").click();
      await session.page.locator(".explore-bar", { hasText: "The painting is at its limit of 60 minutes" }).waitFor();
    },
  },
  { ...COARSE, project: PAINTED_OUT },
);

const PAINTABLE = linkTo({
  "scumble.toml": `version = 1
stack = [{ technique = "mine" }]
objects = [{ name = "floor", kind = "ground", parts = [{ shape.plane.size = 30 }] }]`,
  "mine.wgsl": "//! @field(mask, size = 4, painted)\nfn simulate(cell: Cell) -> vec4f { return cell.value; }",
});

onWebGl(
  {
    async "the brush's settings and the bars beside them can all be reached"(session) {
      await session.page.getByText("Brush", { exact: true }).click();
      await session.button("Compare").click();
      await session.drop([writeFile("spare.png", flatPng([0, 0, 255]))]);
      await session.page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
      // A trial fails if anything else would take the click.
      for (const control of [session.button("Pinned"), session.button("Choose where"), session.page.getByRole("slider", { name: "Radius" })]) {
        await control.hover({ trial: true });
      }
    },
  },
  { ...COARSE, project: PAINTABLE },
);
