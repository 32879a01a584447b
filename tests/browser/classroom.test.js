// The page in a room: on a projector, in a slide, on a tablet, without a mouse, and without a network.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { assertAccessible } from "./accessible.js";
import { OUTPUT } from "./pictures.js";
import { GREY, floorWith, middle, screen } from "./projects.js";
import { WEBGL_ONLY, launch } from "./session.js";

const LEVEL = `struct Params {\n/// @range(0, 1) @default(0.5)\nlevel: f32 }\nfn screen(x: Pixel, p: Params) -> vec3f { return vec3f(p.level); }`;
const LAPTOP = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.25, reducedMotion: "reduce" };

let browser;
before(async () => (browser = await launch(WEBGL_ONLY)));
after(() => browser.close());

async function visit(context, query, options) {
  const session = await browser.tab(options);
  context.after(() => session.close());
  return session.start(query);
}

test("axe-core finds nothing in either theme, and nothing spills from a window of 1280 by 720", async (context) => {
  const session = await visit(context, "", LAPTOP);
  const { page } = session;
  await session.button("Play").waitFor();
  await assertAccessible(session, "the Workbench");
  for (const name of ["+ Add a technique", "Drafts", "Share", "Export", "Performance", "Shortcuts and display", "Lessons"]) {
    await page.getByRole("button", { name }).first().click();
    await page.locator("dialog[open]").waitFor();
    if (name === "Lessons") await page.getByText("Your first shader").waitFor();
    await assertAccessible(session, name);
    await page.keyboard.press("Escape");
  }
  await session.button("One by one").click();
  await assertAccessible(session, "building up");
  await session.start("?lesson=first-shader&step=sunset");
  await session.check();
  for (const name of ["Show hint 1 of 2", "Show hint 2 of 2", "Show the solution", "Target"]) await session.button(name).click();
  await session.replaceCode(screen("return colour;"));
  await session.underlined();
  await assertAccessible(session, "a lesson");
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [1280, 720]);
});

test("a presenter gets large type on a light ground, and arrow keys through the steps", async (context) => {
  const session = await visit(context, "?lesson=first-shader", LAPTOP);
  const { page } = session;
  const look = () => page.locator(".lesson .prose").evaluate((prose) => [parseFloat(getComputedStyle(prose).fontSize), document.documentElement.dataset.theme]);
  const [usual] = await look();
  await session.button("Presenter mode").click();
  await session.button("a blaze").click();
  await page.keyboard.press("ArrowRight");
  await session.step("A colour is three numbers");
  await session.reload();
  const [size, theme] = await look();
  assert.ok(size >= 1.25 * usual && theme === "light", `${size} px, ${theme}`);
  await page.keyboard.press("ArrowLeft");
  await session.step("A tiny program");
});

test("a lesson can be found, read, written and checked by keyboard alone", async (context) => {
  const session = await visit(context, floorWith(GREY), LAPTOP);
  const { keyboard } = session.page;
  const tabTo = async (locator, key = "Tab") => {
    await locator.waitFor();
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses += 1) {
      assert.ok(presses < 60, `Tab never reaches ${locator}`);
      await keyboard.press(key);
    }
  };
  await keyboard.press("?");
  await session.page.getByRole("dialog").getByText("Leave the editor").waitFor();
  await keyboard.press("Escape");
  await tabTo(session.button("Lessons"));
  assert.equal(await session.code(), GREY, "passing through the editor changes nothing");
  await keyboard.press("Enter");
  await tabTo(session.page.getByRole("button", { name: "Your first shader" }));
  await keyboard.press("Enter");
  await tabTo(session.button("a blaze"));
  await keyboard.press("Enter");
  assert.equal(Number(await session.page.getByLabel("Brightness value").inputValue()), 1.6);
  for (const title of ["A colour is three numbers", "Dim the lights"]) {
    await keyboard.press("Alt+PageDown");
    await session.step(title);
  }
  await tabTo(session.page.locator(".inspector .cm-content"));
  for (const key of ["Control+End", "ArrowUp", "ArrowUp", "End", "ArrowLeft"]) await keyboard.press(key);
  await keyboard.type(" * p.brightness");
  await keyboard.press("Control+Enter");
  await session.page.locator(".verdict.passed").waitFor();
  await keyboard.press("Escape");
  await tabTo(session.button("Next"), "Shift+Tab");
});

test("on a tablet a finger moves a slider and follows a lesson, and on a phone the parts stack", async (context) => {
  const session = await visit(context, floorWith(LEVEL), { viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });
  const { page } = session;
  await page.touchscreen.tap(...(await session.pointOn(page.getByRole("slider", { name: "Level" }), [0.995, 0.5])));
  assert.deepEqual(await middle(session), [255, 255, 255]);
  await page.setViewportSize({ width: 360, height: 640 });
  await session.start("?lesson=first-shader");
  const { x, width } = await session.button("Lessons").boundingBox();
  assert.ok(x + width <= 360, "every tab is in view");
  await session.button("late dusk").tap();
  assert.equal(Number(await page.getByLabel("Brightness value").inputValue()), 0.35);
  const [picture, lesson, code] = await Promise.all(["main", ".lesson", ".inspector"].map((part) => page.locator(part).boundingBox()));
  assert.ok([picture, lesson, code].every(({ x, width }) => x === 0 && width === 360) && picture.y < lesson.y && lesson.y < code.y);
});

test("an embedded page has the picture and the sliders, and nothing else", async (context) => {
  const session = await visit(context, floorWith(LEVEL), { reducedMotion: "reduce" });
  await session.button("Share").click();
  await session.page.getByRole("switch", { name: "For a slide or a blog" }).click();
  const [, query] = (await session.page.locator("dialog[open] input[type=text], dialog[open] textarea").last().inputValue()).match(/^<iframe src="[^?]*(.*?)"/);
  const embedded = await visit(context, query, { viewport: { width: 800, height: 450 }, reducedMotion: "reduce" });
  assert.equal(await embedded.page.locator(".top-bar, .stack, .cm-editor").count(), 0);
  await embedded.drag(embedded.page.getByRole("slider", { name: "Level" }), [0.5, 0.5], [1, 0.5]);
  assert.deepEqual(await middle(embedded), [255, 255, 255]);
  await assertAccessible(embedded, "an embedded page");
});

test("the check of a laptop says what works, and what to do when nothing draws", async (context) => {
  const [session, blind] = [await browser.tab(), await launch(["--disable-3d-apis"])];
  context.after(() => Promise.all([session.close(), blind.close()]));
  await session.visit("?check");
  await session.page.getByRole("heading", { name: "This laptop will work, with limits" }).waitFor();
  assert.match(await session.page.getByRole("list").textContent(), /All 11 have loaded.*not using a graphics card.*compiles in [1-9]\d* ms, and gives the right colour/);
  await assertAccessible(session, "the check of a laptop");
  const { page } = await blind.tab();
  await page.goto(`${blind.origin}/?check`);
  await page.getByRole("heading", { name: "This laptop is not ready" }).waitFor();
  await page.getByText("hardware acceleration").waitFor();
});

test("after one visit it reloads offline, and until then each visit gets the newest version", async (context) => {
  const site = `${OUTPUT}/site`;
  cpSync("target/site", site, { recursive: true });
  const own = await launch(WEBGL_ONLY, site);
  context.after(() => own.close());
  const session = await (await own.tab({ ...LAPTOP, serviceWorkers: "allow" })).start(floorWith(GREY));
  const { page } = session;
  const [kept, version] = [() => page.waitForSelector("body[data-offline=ready]"), () => page.locator("html").getAttribute("data-version")];
  await kept();
  writeFileSync(`${site}/index.html`, readFileSync(`${site}/index.html`, "utf8").replace("<html", '<html data-version="2"'));
  await session.reload();
  assert.equal(await version(), "2");
  await kept();

  own.disconnect();
  await session.reload();
  assert.equal(await version(), "2");
  await session.start("?lesson=first-shader&step=dim");
  await session.replaceCode(readFileSync("static/lessons/first-shader/dim.right.wgsl", "utf8"));
  assert.match(await session.check(), /^Passed/);
});
