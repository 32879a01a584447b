// Coming back to one's work: by Back, by a reload, by a scene's tab, and after a new release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { after, before, test } from "node:test";

import { writeFile, writePyramid } from "./model.js";
import { assertDiffers, assertSame, isGreen, shareOf } from "./pictures.js";
import { GREY, floorWith, linkTo, middle, screen } from "./projects.js";
import { WEBGL_ONLY, launch } from "./session.js";
import { COARSE } from "./suite.js";

const PLAIN = "?safe&backend=webgl";
const MINE = screen("return vec3f(1.0);");
const THEIRS = screen("return vec3f(0.0);");
const UNCHANGED = screen("return pixel.color;");
const THEIR_LINK = floorWith(THEIRS, "Theirs");

const HALL = `version = 1
title = "Hall"
camera = { pitch = 50, distance = 22 }
stack = [{ technique = "mine" }]
materials.card = { light = "#22cc22" }
groups.tile = [{ shape.box.size = [1, 1, 0.3] }]

[rooms]
plans = [{ name = "Hall", walls = [[0, 2, 0, 0], [0, 0, 6, 0], [6, 0, 6, 2], [6, 4, 0, 4]], doors = [[0, 4, 0, 2], [6, 2, 6, 4]] }]
biome = { base = "card", walls = { tile = 1 }, low_walls = { tile = 1 } }`;
const HALL_LINK = linkTo({ "scumble.toml": HALL, "mine.wgsl": UNCHANGED });

let browser;
before(async () => (browser = await launch(WEBGL_ONLY)));
after(() => browser.close());

async function open(context, link, options = COARSE) {
  const session = await browser.tab(options);
  context.after(() => session.close());
  return session.start(PLAIN + link);
}

async function openOwnDraft(context) {
  const session = await open(context, floorWith(GREY));
  await session.replaceCode(MINE);
  await session.saved();
  return session;
}

async function assertShows(session, title, code) {
  await session.page.locator(".tab[aria-current=true]", { hasText: title }).waitFor();
  await session.settle();
  assert.equal(await session.code(), code);
}

/** How many versions each draft has, the latest first. */
async function versionCounts(session) {
  await session.button("Drafts").click();
  const rows = session.page.locator(".drafts li");
  await rows.first().waitFor();
  const counts = await rows.evaluateAll((rows) => rows.map((row) => 1 + row.querySelectorAll(".version").length));
  await session.page.keyboard.press("Escape");
  return counts;
}

const paste = ({ page }) => page.evaluate((fragment) => (location.hash = fragment), THEIR_LINK);
/** With another query, the browser loads the page again. */
const follow = (session) => session.visit(`${PLAIN}&from=mail${THEIR_LINK}`);

for (const [how, openLink] of [["pasted into the open page", paste], ["that loads the page again", follow]]) {
  test(`Back from a link ${how} leads to one's own draft, whether or not the link was edited`, async (context) => {
    const session = await openOwnDraft(context);
    const { page } = session;
    await openLink(session);
    await assertShows(session, "Theirs", THEIRS);
    await page.goBack();
    await assertShows(session, "Floor", MINE);
    await page.goForward();
    await assertShows(session, "Theirs", THEIRS);

    await session.replaceCode(GREY);
    await session.saved();
    await page.goBack();
    await assertShows(session, "Floor", MINE);
    await page.goForward();
    await assertShows(session, "Theirs", GREY);
    await page.goBack();
    await assertShows(session, "Floor", MINE);
    await session.reload();
    await assertShows(session, "Floor", MINE);
    assert.equal((await versionCounts(session)).length, 2);
  });

  test(`after a look at a link ${how}, the bare address, and Back with a reload, show one's own draft`, async (context) => {
    const session = await openOwnDraft(context);
    await openLink(session);
    await assertShows(session, "Theirs", THEIRS);
    await session.page.goBack();
    await session.reload();
    await assertShows(session, "Floor", MINE);
    await openLink(session);
    await assertShows(session, "Theirs", THEIRS);
    await session.visit("?safe");
    await assertShows(session, "Floor", MINE);
    assert.equal((await versionCounts(session)).length, 1);
  });
}

test("a camera that is moved in a resumed draft is kept, with no new version and no copy", async (context) => {
  const session = await open(context, HALL_LINK);
  await session.toggle("Mine");
  await session.saved();
  await session.reload();
  const counts = await versionCounts(session);
  const opening = await session.picture();
  await session.button("Orbit").click();
  await session.drag(session.page.locator("canvas"), [0.5, 0.8], [0.6, 0.3]);
  const moved = await session.picture();
  assertDiffers(opening, moved);
  for (let visit = 0; visit < 2; visit += 1) {
    await session.reload();
    assertSame(moved, await session.picture());
  }
  assert.deepEqual(await versionCounts(session), counts);
});

test("the scene's tab keeps the model's, through a reload too, and the model's name shows it again", async (context) => {
  const session = await open(context, floorWith(UNCHANGED));
  const { page } = session;
  const floor = await session.picture();
  await session.drop([writePyramid("pyramid.glb")]);
  await page.locator(".tab.model[aria-current=true]").waitFor();
  const model = await session.picture();
  await session.button("Floor").click();
  await page.locator(".tab.model[aria-current=false]").waitFor();
  assertSame(floor, await session.picture());

  await session.saved();
  await session.reload();
  assertSame(floor, await session.picture());
  await session.button("pyramid.glb").click();
  await page.locator(".tab.model[aria-current=true]").waitFor();
  assertSame(model, await session.picture());
});

test("a draft with a broken floorplan keeps its rooms and warns as its file does, until it is mended", async (context) => {
  const session = await open(context, HALL_LINK);
  const { page } = session;
  const warning = page.locator(".notice.warning p");
  const draw = async (tool, ...ends) => {
    await page.getByRole("group", { name: "Plan tools" }).getByRole("button", { name: tool }).click();
    await session.drag(page.locator(".plan .grid"), ...ends.map(([x, z]) => [(x + 0.5) / 13, (z + 0.5) / 10]));
  };
  const rooms = await session.picture();
  assert.ok(shareOf(rooms, isGreen) > 0.05);
  await session.button("Floorplan").click();
  await draw("Wall", [3, 2], [3, 7]);
  await page.getByText("Not built: walls cross").waitFor();
  await session.saved();
  await session.reload();
  const said = await warning.textContent();
  assert.match(said, /walls cross/);
  assertSame(rooms, await session.picture());

  await session.button("Share").click();
  const file = await session.download(session.button("Download the file"));
  await page.keyboard.press("Escape");
  await session.button("Dismiss").click();
  await session.drop([writeFile("again.scumble", readFileSync(file))]);
  assert.equal(await warning.textContent(), said);

  await session.button("Floorplan").click();
  await draw("Platform", [1, 1], [2, 2]);
  assert.equal(await warning.textContent(), said, "a change that mends nothing leaves the warning");
  await draw("Erase", [3, 6], [3, 6]);
  await warning.waitFor({ state: "detached" });
});

test("an untouched technique from an earlier release offers an update, and is not taken for an edit", async (context) => {
  const project = `version = 1\ntitle = "Old"\nstack = [{ technique = "water" }]`;
  const files = { "scumble.toml": project, "water.wgsl": readFileSync("static/retired/water-1.txt", "utf8") };
  const session = await open(context, linkTo(files));
  const code = async () => readFileSync(await session.download(session.button("Download this .wgsl file")), "utf8");
  await session.page.locator(".stack").getByRole("switch").click();
  await session.saved();
  await session.reload();
  await session.button("Update").waitFor();
  assert.deepEqual([await session.button("Reset").count(), await code()], [0, files["water.wgsl"]]);

  await session.button("Update").click();
  await session.button("Update").waitFor({ state: "hidden" });
  assert.equal(await code(), readFileSync("shaders/techniques/water.wgsl", "utf8"));
  assert.ok(await session.button("Reset").isDisabled(), "today's text is no edit either");
});

test("a preset under a name that is taken says so, and replaces the old one", async (context) => {
  const session = await open(context, floorWith(GREY));
  const { page } = session;
  const name = page.getByRole("dialog").getByLabel("Name");
  const caution = page.getByText("A preset has this name already");
  await session.button("Save as a preset").click();
  await name.fill("Dusk");
  await session.button("Keep").click();
  await session.toggle("Mine");

  await session.button("Save as a preset").click();
  await name.fill("Dus");
  assert.deepEqual([await session.button("Keep").count(), await caution.count()], [1, 0]);
  await name.fill("Dusk ");
  await caution.waitFor();
  await session.button("Replace").click();
  await page.getByText("Replaced the preset Dusk.").waitFor();
  assert.equal(await page.locator(".presets option", { hasText: "Dusk" }).count(), 1);
});

test("an imported asset can be removed with its copies, and stays out of the draft", async (context) => {
  const session = await open(context, floorWith(UNCHANGED));
  const still = () => session.page.mouse.move(0, 0).then(() => session.picture());
  const bare = await still();
  await session.button("Build").click();
  await session.page.getByRole("region", { name: "Build" }).waitFor();
  await session.drop([writePyramid("spire.glb")]);
  await session.button("Remove Spire").waitFor();
  await session.clickPicture([0.5, 0.5]);
  assertDiffers(bare, await still(), 0.001);
  await session.button("Remove Spire").click();
  await session.button("Spire").waitFor({ state: "detached" });
  assertSame(bare, await still());

  await session.saved();
  await session.reload();
  await session.button("Share").click();
  const file = await session.download(session.button("Download the file"));
  assert.ok(!readFileSync(file).includes("spire"));
});

test("a link or a project that is being opened can be cancelled, which leaves the work on show", async (context) => {
  const session = await openOwnDraft(context);
  const { page } = session;
  const folder = dirname(writeFile("hall/scumble.toml", HALL));
  writeFile("hall/mine.wgsl", THEIRS);
  // Opening waits for the checker, so holding its messages back stands in for a large project.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => postMessage.apply(this, message));
    };
    window.held = held;
    window.release = () => {
      Worker.prototype.postMessage = postMessage;
      held.forEach((post) => post());
    };
  });
  for (const bring of [() => paste(session), () => session.drop([folder])]) {
    await bring();
    await page.waitForFunction(() => window.held.length > 0);
    await page.locator(".task", { hasText: /Opening the (link|project)/ }).waitFor();
    await session.button("Cancel").click();
    await page.locator(".task").waitFor({ state: "detached" });
  }
  const { hash } = new URL(page.url());
  await page.evaluate(() => window.release());
  // The checker answers in order, so by this picture both have had their chance to open.
  await session.edit((keyboard) => keyboard.type(" "));
  assert.equal((await session.code()).trim(), MINE);
  assert.deepEqual([await page.locator(".notice").count(), (await versionCounts(session)).length], [0, 1]);
  assert.equal(hash, "", "a reload must not open the link that was cancelled");
});

test("a heavy link's meshes are built in a worker, which Cancel ends", async (context) => {
  const session = await openOwnDraft(context);
  const { page } = session;
  const level = "{ height = 1, slope = 1, outline.gear = { radius = 29, teeth = 70, depth = 0.5 } }";
  const part = `{ shape.terrain = { size = 59, middle = 59, cell = 0.1, levels = [${level}] } }`;
  const link = linkTo({ "scumble.toml": `version = 1\nobjects = [{ name = "hills", kind = "ground", parts = [${part}] }]` });
  // Cancel is pressed from the page's own thread, which must be free while the worker builds.
  await page.evaluate((hash) => {
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.postMessage = function (job) {
      postMessage.call(this, job);
      if (job.name !== "build_meshes") return;
      this.terminate = () => ((window.wasEnded = true), terminate.call(this));
      setTimeout(() => document.querySelector(".task button").click(), 50);
    };
    location.hash = hash;
  }, link);
  await page.waitForFunction(() => window.wasEnded);
  await page.locator(".task").waitFor({ state: "detached" });
  await assertShows(session, "Floor", MINE);
  assert.equal(await page.locator(".notice.warning").count(), 0);
});

test("a view of too many layers says that it is cut short, until the Full quality is chosen", async (context) => {
  const sheet = "shape.facets = { points = [[-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]], faces = [[0, 1, 2, 3]] }";
  const project = `version = 1\nobjects = [{ name = "sheets", kind = "ground", parts = [{ repeat.count = 2000, ${sheet} }] }]`;
  // The limit counts layers and not pixels, so a very small picture meets it too.
  const session = await open(context, linkTo({ "scumble.toml": project }), { ...COARSE, deviceScaleFactor: 0.125 });
  const notice = session.page.locator(".notice", { hasText: "some are left out" });
  await notice.waitFor();
  await session.button("Performance").click();
  await session.button("Full").click();
  await notice.waitFor({ state: "detached" });
  await session.button("Automatic").click();
  await notice.waitFor({ state: "attached" });
});

test("a link that is slow at start-up can be cancelled from the splash", async (context) => {
  const session = await openOwnDraft(context);
  const { page } = session;
  await page.addInitScript(() => location.hash && (Worker.prototype.postMessage = () => {}));
  await follow(session);
  await page.locator("#splash").getByRole("link", { name: "Cancel" }).waitFor();
  await page.locator("#splash").getByRole("link", { name: "Cancel" }).click();
  await assertShows(session, "Floor", MINE);
  assert.equal(await page.locator(".notice.warning").count(), 0);
});


test("Forward opens a link whose address has another query", async (context) => {
  const session = await openOwnDraft(context);
  await session.page.evaluate((link) => (history.pushState(null, "", `?safe&other${link}`), history.back()), THEIR_LINK);
  await session.page.waitForURL((address) => !address.hash);
  await session.page.goForward();
  await assertShows(session, "Theirs", THEIRS);
});

test("after a look at a lesson, the bare address has the draft of the scene that it opens", async (context) => {
  const session = await open(context, "");
  const amount = session.page.getByLabel("Amount value");
  await amount.fill("0.044");
  await amount.press("Enter");
  await session.saved();
  await session.start(`${PLAIN}&lesson=wobble`);
  await session.start(PLAIN);
  assert.match(await amount.inputValue(), /^0\.044/);
});

test("undo still works after Back from a link", async (context) => {
  const session = await openOwnDraft(context);
  for (const round of [1, 2]) {
    await paste(session);
    await assertShows(session, "Theirs", THEIRS);
    await session.page.goBack();
    await assertShows(session, "Floor", MINE);
    await session.button("Undo").click();
    await assertShows(session, "Floor", GREY);
    await session.button("Redo").click();
    await session.saved();
    assert.equal((await versionCounts(session)).length, 1, `round ${round}`);
  }
});

test("an effect that is set off in a reopened draft is stored, though nothing else has changed", async (context) => {
  const session = await open(context, floorWith(GREY));
  await session.replaceCode(screen("return vec3f(step(distance(recent_trigger(0u).position.x, 2.0), 1.0));"));
  await session.saved();
  for (const [u, level] of [[0.7, 255], [0.3, 0], [0.7, 255]]) {
    await session.reload();
    await session.button("Poke").click();
    await session.clickPicture([u, 0.5]);
    assert.deepEqual(await middle(session), [level, level, level]);
    await session.saved();
    await session.reload();
    assert.deepEqual(await middle(session), [level, level, level]);
  }
});
