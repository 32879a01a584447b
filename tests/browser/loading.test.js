// What the page fetches at first, and the parts that it fetches when they are needed.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { firstDownload, openMetered } from "./costs.js";
import { writePyramid } from "./model.js";
import { GREY, floorWith, middle } from "./projects.js";
import { WEBGL_ONLY, launch } from "./session.js";
import { COARSE } from "./suite.js";

/** The target is 1.4, which docs/performance.md records as missed. This stops the figure from growing unnoticed. */
const MOST_MEGABYTES = 1.8;

let browser;
before(async () => (browser = await launch(WEBGL_ONLY)));
after(() => browser.close());

test("the first frame needs no interface, editor, importer, exporter or lesson", async (context) => {
  const session = await openMetered(browser, "webgl", "workbench", COARSE);
  const { paths, megabytes } = await firstDownload(session);
  context.diagnostic(`${megabytes.toFixed(2)} MB gzipped`);
  assert.ok(megabytes <= MOST_MEGABYTES, `${megabytes} MB`);
  assert.deepEqual(paths.filter((path) => /split_|chunk_|lessons|video|editor|woff/.test(path)), []);
  const draws = await session.page.evaluate(() => window.meter.frames.map((frame) => frame.draws));
  assert.equal(draws.at(-1) - draws[0], 1, "the interface shows the first frame again, and does not draw it again");
  const fetched = await session.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(fetched.filter((name) => name.endsWith(".wasm")).length <= 12, `the small chunks come in one file: ${fetched}`);

  // One direct call would empty a part into the first download.
  const parts = await session.page.locator("link[rel=scumble-part]").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  for (const [name, least] of Object.entries({ interface: 250e3, importers: 1e6, exporters: 250e3, lessons: 250e3, panels: 250e3 })) {
    const { size } = statSync(`target/site/${parts.find((path) => path.includes(`split_${name}`))}`);
    assert.ok(size > least, `the ${name} are ${size} bytes`);
  }
  await session.close();
});

test("no part of the page names the folders of whoever built it", () => {
  const parts = readdirSync("target/site").filter((name) => /\.(wasm|js)$/.test(name));
  assert.ok(parts.length > 10);
  const namesFolder = (name) => [join(homedir(), ".cargo"), join(homedir(), ".rustup")].some((folder) => readFileSync(`target/site/${name}`).includes(folder));
  assert.deepEqual(parts.filter(namesFolder), []);
});

for (const file of ["split_interface", "chunk_bundle", "editor"]) {
  test(`without its ${file} file the page says that it did not load`, async (context) => {
    const session = await browser.tab(COARSE);
    context.after(() => session.page.context().close());
    await session.page.context().route(`**/${file}-*`, (route) => route.abort());
    await session.visit(`?safe${floorWith(GREY)}`);
    assert.match(await session.page.getByRole("alert").textContent(), /The page did not load/);
  });
}

test("of two scenes that are asked for in a hurry, the second shows though the first is built later", async () => {
  const session = await browser.open("webgl", { ...COARSE, project: floorWith(GREY) });
  const { page } = session;
  // The second time, the Workbench is the scene on show.
  for (const slow of ["Paper rooms", "Hillside"]) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.context().route("**/worker-*", (route) => released.then(() => route.continue()), { times: 1 });
    const started = page.waitForEvent("worker");
    await session.button(slow).click();
    await session.button("Workbench").click();
    await page.locator(".tab[aria-current=true]", { hasText: "Workbench" }).waitFor();
    release();
    await (await started).waitForEvent("close");
    await session.settle();
    assert.deepEqual([await page.locator(".tab[aria-current=true]").textContent(), await page.getByText("Opening").count()], ["Workbench", 0]);
  }
  await session.close();
});

test("a link of an earlier release fetches the retired texts and opens", async () => {
  const session = await browser.open("webgl", { project: floorWith(GREY, "Old", readFileSync("static/retired/lagoon-1.txt")) });
  assert.deepEqual(await middle(session), [188, 188, 188]);
  assert.ok((await session.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name))).some((path) => path.includes("split_retired")));
  await session.close();
});

const NEEDS = {
  async importers(session) {
    await session.drop([writePyramid("late.glb")]);
    return session.page.locator(".tab.model");
  },
  async exporters(session) {
    session.page.once("download", () => session.page.evaluate(() => (document.body.dataset.downloaded = "")));
    await session.button("Export").click();
    await session.button("Code and meshes").click();
    await session.page.getByRole("dialog").getByRole("button", { name: /glTF Binary/ }).click();
    return session.page.locator("body[data-downloaded]");
  },
  async lessons(session) {
    await session.page.keyboard.press("Escape");
    await session.button("Lessons").click();
    return session.page.locator("dialog.lessons li").first();
  },
};

for (const [name, ask] of Object.entries(NEEDS)) {
  test(`if the ${name} do not arrive the page says so, and asking again works`, async () => {
    const session = await browser.open("webgl", { project: floorWith(GREY) });
    const { page } = session;
    await page.context().route(`**/split_${name}-*`, (route) => route.abort());
    await ask(session);
    await page.getByText(/part of the page did not load/).waitFor();
    await page.context().unrouteAll();
    // The browser logs the failed request.
    session.problems = [];
    await (await ask(session)).waitFor();
    await session.close();
  });
}
