// Which code a hand-in holds, whatever the student, the teacher and the network have done.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { GREY, floorWith } from "./projects.js";
import { WEBGL_ONLY, launch } from "./session.js";
import { COARSE } from "./suite.js";

const FOLDER = "tests/fixtures/version-1-lesson";
const RAMP = Object.fromEntries(readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`, "utf8")]));
const STEP = "?safe&backend=webgl&lesson=ramp&step=write";
const NOTE = "lesson/ramp/write";

const STARTER = RAMP["write.wgsl"];
const returning = (value) => STARTER.replace("pixel.color", value);
const RIGHT = returning("vec3f(pixel.uv.x * p.level)");
const ALSO_RIGHT = returning("vec3f(pixel.uv.x) * p.level");
const DOWNWARDS = returning("vec3f(pixel.uv.y * p.level)");
const FLAT = returning("vec3f(p.level)");
const TYPO = { "lesson.toml": RAMP["lesson.toml"].replace("minutes", "minuets") };

/** With nothing compressed. */
function zip(files) {
  const numbers = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const bodies = [];
  const entries = [];
  for (const [name, text] of Object.entries(files)) {
    const size = Buffer.byteLength(text);
    const header = Buffer.concat([Buffer.from([10, 0]), numbers(0, 0x210000, crc32(text), size, size, name.length)]);
    entries.push(Buffer.from("PK\x01\x02\x0a\0"), header, Buffer.alloc(10), numbers(Buffer.concat(bodies).length), Buffer.from(name));
    bodies.push(Buffer.from("PK\x03\x04"), header, Buffer.from(name + text));
  }
  const body = Buffer.concat(bodies);
  const list = Buffer.concat(entries);
  const count = Object.keys(files).length;
  return Buffer.concat([body, list, Buffer.from("PK\x05\x06"), numbers(0, count * 0x10001, list.length, body.length), Buffer.alloc(2)]);
}

/** From now on the site's only lesson is the Ramp, with these files changed. */
function serveLesson({ page }, changes = {}) {
  const files = Object.entries({ ...RAMP, ...changes }).map(([name, text]) => [`ramp/${name}`, text]);
  return page.context().route("**/lessons.zip", (route) => route.fulfill({ body: zip(Object.fromEntries(files)) }));
}

async function openStep(context) {
  const browser = await launch(WEBGL_ONLY);
  const session = await browser.tab(COARSE);
  context.after(() => session.close().finally(() => browser.close()));
  await serveLesson(session);
  await session.start(STEP);
  await session.step("A ramp");
  return { session, browser };
}

async function write(session, code) {
  // A tab behind another gets few frames.
  await session.page.bringToFront();
  await session.replaceCode(code);
  await session.saved();
}

async function pass(session, code) {
  await write(session, code);
  assert.match(await session.check(), /^Passed/);
}

/** The answers in the file, or none if the page says that there is nothing to hand in. */
async function handIn(session) {
  const { page } = session;
  const downloading = new Promise((resolve) => page.once("download", resolve));
  await page.bringToFront();
  await session.button("Lessons").click();
  await page.getByLabel("Your name").fill("Ada");
  await session.button("Hand in").click();
  const said = await page.getByText(/Your work on|nothing to hand in/).textContent();
  await page.keyboard.press("Escape");
  return said.includes("nothing") ? [] : JSON.parse(readFileSync(await (await downloading).path(), "utf8")).answers;
}

const handedCode = async (session) => (await handIn(session)).map(({ code }) => code);

async function startAfresh(session) {
  await session.button("Drafts").click();
  await session.page.getByRole("dialog").getByRole("button", { name: "Start afresh" }).click();
  await session.page.locator(".cm-line", { hasText: "return pixel.color;" }).waitFor();
}

test("a step holds its latest code if that passes, or else the last that did, or else the latest", async (context) => {
  const { session } = await openStep(context);
  await write(session, DOWNWARDS);
  assert.match(await session.check(), /^Not yet/);
  await write(session, FLAT);
  assert.deepEqual(await handedCode(session), [FLAT]);
  await pass(session, RIGHT);
  await write(session, FLAT);
  assert.deepEqual(await handedCode(session), [RIGHT]);
  await write(session, ALSO_RIGHT);
  assert.deepEqual(await handedCode(session), [ALSO_RIGHT], "it passes, though Check was never pressed");
});

test("either of two tabs hands in what was last written in both", async (context) => {
  const { session: first } = await openStep(context);
  await write(first, FLAT);
  const second = await first.anotherTab(STEP);
  await write(second, DOWNWARDS);
  assert.deepEqual(await handedCode(first), [DOWNWARDS]);
  await pass(first, RIGHT);
  assert.deepEqual(await handedCode(second), [RIGHT]);
  await write(second, ALSO_RIGHT);
  await first.reload();
  assert.deepEqual([await handedCode(first), second.problems], [[ALSO_RIGHT], []]);
});

test("code that was left by Start afresh is never handed in, and hints with no code are", async (context) => {
  const { session } = await openStep(context);
  await pass(session, RIGHT);
  await startAfresh(session);
  assert.deepEqual(await handedCode(session), []);
  await session.reload();
  assert.deepEqual([await session.code(), await handedCode(session)], [STARTER, []]);

  await session.button("Show hint 1 of 2").click();
  assert.deepEqual((await handIn(session)).map(({ code, hints }) => ({ code, hints })), [{ code: "", hints: 1 }]);
  await write(session, FLAT);
  assert.deepEqual(await handedCode(session), [FLAT]);
});

test("hints and a solution are handed in from a step where nothing was ever typed", async (context) => {
  const { session } = await openStep(context);
  for (const name of ["Show hint 1 of 2", "Show hint 2 of 2", "Show the solution"]) await session.button(name).click();
  const [{ lesson, step, code, hints, saw_solution }] = await handIn(session);
  assert.deepEqual([lesson, step, code, hints, saw_solution], ["ramp", "write", "", 2, true]);
});

test("when the teacher mends a solution, the hand-in holds what passes the step as it now stands", async (context) => {
  const { session } = await openStep(context);
  await write(session, DOWNWARDS);
  assert.match(await session.check(), /^Not yet/);
  await pass(session, RIGHT);
  await write(session, FLAT);
  await serveLesson(session, { "write.solution.wgsl": returning("vec3f(p.level * pixel.uv.y)") });
  assert.deepEqual(await handedCode(session), [DOWNWARDS]);
  await serveLesson(session, { "write.solution.wgsl": returning("vec3f(p.level * pixel.uv.x * pixel.uv.y)") });
  assert.deepEqual(await handedCode(session), [FLAT], "nothing passes now");
});

test("a typo in lesson.toml drops no answer, even after a reload", async (context) => {
  const { session } = await openStep(context);
  await pass(session, RIGHT);
  await write(session, FLAT);
  await serveLesson(session, TYPO);
  assert.deepEqual(await handedCode(session), [RIGHT]);

  await session.reload();
  // With no lesson to check against, the page leaves the choice to `grade`.
  const [{ lesson, step, code, passed_before }] = await handIn(session);
  assert.deepEqual([lesson, step, code, passed_before], ["ramp", "write", FLAT, RIGHT]);
  await session.button("Lessons").click();
  assert.match(await session.page.locator(".lessons .caution").textContent(), /^[^`]*minuets[^`]*$/);
  await session.page.keyboard.press("Escape");

  await write(session, ALSO_RIGHT);
  assert.deepEqual(await handedCode(session), [ALSO_RIGHT], "the step's draft is open without its lesson, and work there counts");
});

test("the check of a laptop tells of a typo in lesson.toml without backticks", async (context) => {
  const { session } = await openStep(context);
  await serveLesson(session, TYPO);
  await session.visit("?check");
  assert.doesNotMatch(await session.page.getByRole("listitem").filter({ hasText: "minuets" }).textContent(), /`/);
});

test("a stopped server drops no answer", async (context) => {
  const { session, browser } = await openStep(context);
  await pass(session, RIGHT);
  await write(session, FLAT);
  await session.page.context().unrouteAll();
  browser.disconnect();
  assert.deepEqual(await handedCode(session), [RIGHT]);
  session.problems = session.problems.filter((problem) => !problem.includes("ERR_CONNECTION_REFUSED"));
});

test("Clear my work removes the progress, the steps' drafts and the name, and leaves other drafts", async (context) => {
  const { session } = await openStep(context);
  const { page } = session;
  await session.start(`?safe&backend=webgl${floorWith(GREY)}`);
  await write(session, FLAT);
  await session.start(STEP);
  await session.button("Show hint 1 of 2").click();
  await pass(session, RIGHT);
  await handIn(session);

  await session.button("Lessons").click();
  page.once("dialog", (question) => question.dismiss());
  await session.button("Clear my work").click();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Ada");
  page.once("dialog", (question) => question.accept());
  await session.button("Clear my work").click();
  await page.getByText("The lessons are ready for someone new").waitFor();
  await page.locator(".cm-line", { hasText: "return pixel.color;" }).waitFor();
  await page.keyboard.press("Escape");
  const traces = await page.locator(".verdict, .hint").allTextContents();
  assert.ok(await session.button("Undo").isDisabled());

  await session.reload();
  await session.button("Step 2: A ramp").waitFor();
  assert.equal(await session.code(), STARTER);
  await session.button("Drafts").click();
  await page.locator(".drafts li").first().waitFor();
  assert.deepEqual(await page.locator(".draft strong").allTextContents(), ["Floor"]);
  await page.keyboard.press("Escape");
  await session.button("Lessons").click();
  assert.equal(await page.getByLabel("Your name").inputValue(), "");
  await page.keyboard.press("Escape");
  assert.deepEqual([await handIn(session), traces], [[], []]);
});

test("progress that the first release noted is handed in, with the code in its drafts", async (context) => {
  const { session } = await openStep(context);
  for (const [draft, passed, expected] of [[FLAT, null, FLAT], [DOWNWARDS, RIGHT, RIGHT], [ALSO_RIGHT, RIGHT, ALSO_RIGHT]]) {
    await write(session, draft);
    const note = JSON.stringify({ is_seen: true, hints: 1, saw_solution: false, passed });
    await session.page.evaluate(([key, note]) => localStorage.setItem(`scumble.${key}`, note), [NOTE, note]);
    await session.reload();
    assert.deepEqual((await handIn(session)).map(({ code, hints }) => [code, hints]), [[expected, 1]]);
  }
});
