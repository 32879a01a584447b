// Taking a lesson, and handing it in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

import { OUTPUT, SCUMBLE, colorAt } from "./pictures.js";
import { GREY, floorWith, middle } from "./projects.js";
import { PLAIN_HTTP, launch } from "./session.js";
import { COARSE, onBothBackends } from "./suite.js";

const RAMP = resolve("tests/fixtures/version-1-lesson");

/** Types over the line that holds some text, key by key. */
async function retype(session, old, text) {
  await session.clickLine(old);
  await session.page.keyboard.press("Shift+Home");
  await session.page.keyboard.type(text);
}

test("a student on plain http completes a lesson by typing and hands it in, and `grade` marks it", async (context) => {
  const browser = await launch(PLAIN_HTTP);
  context.after(() => browser.close());
  const session = await browser.tab({ ...COARSE, reducedMotion: "reduce" });
  const { page } = session;
  await page.goto(browser.origin.replace("127.0.0.1", "class.test"));
  await page.locator(".notices").getByText("Browsers switch WebGPU off over plain http").waitFor();
  await session.button("Lessons").click();
  await page.getByRole("button", { name: "Your first shader" }).click();
  await session.step("A tiny program");
  await session.button("late dusk").click();
  assert.equal(Number(await page.getByLabel("Brightness value").inputValue()), 0.35);
  await session.button("Next").click();
  await session.step("A colour is three numbers");

  await session.button("Next").click();
  await session.step("Dim the lights");
  await retype(session, "return pixel.color;", "return pixel.color * 0.4;");
  assert.match(await session.check(), /^Not yet\. It matches with Brightness 0\.4\. But with Brightness 1\.3, .* too dark/);
  await retype(session, "return pixel.color", "return p.brightness * pixel.color;");
  assert.match(await session.check(), /^Passed/);

  await session.button("Next").click();
  await session.step("Name a colour");
  await session.button("Show hint 1 of 2").click();
  await retype(session, "return pixel.color", "let gold = vec3f(1, 0.7, 0.3);\nreturn gold * pixel.color * p.brightness;");
  assert.match(await session.check(), /^Passed/);

  await session.button("Next").click();
  await session.step("Paint a sunset");
  await retype(session, "let tint = gold;", "let violet = vec3f(0.4, 0.3, 0.9);\nlet tint = mix(gold, violet, pixel.uv.y);");
  await page.keyboard.press("Control+Enter");
  await page.locator(".verdict.passed").waitFor();
  await session.saved();

  await page.goto(page.url().replace("step=sunset", "step=dim"));
  await session.step("Dim the lights");
  await page.getByText("return p.brightness * pixel.color;").waitFor();
  await session.button("Step 5: Paint a sunset, done").waitFor();
  await session.button("Lessons").click();
  await page.getByLabel("Your name").fill("<b>Élève</b> 2");
  const handIn = await session.download(session.button("Hand in"));
  execFileSync(SCUMBLE, ["grade", handIn, "-o", `${OUTPUT}/grades`]);
  const [, row] = readFileSync(`${OUTPUT}/grades/grades.csv`, "utf8").split("\n");
  assert.equal(row, "<b>Élève</b> 2,b-Élève-b-2.scumble.json,3,3,1,0,passed,passed,passed,");
  assert.deepEqual(session.problems.filter((problem) => !problem.startsWith("fetched http://class.test")), []);
});

onBothBackends(
  {
    async "a dropped lesson has links, a target, a difference, hints, a solution and a handout, and stays"(session) {
      const { page } = session;
      await session.drop([RAMP]);
      await session.step("Flat grey");
      assert.deepEqual(await middle(session), [188, 188, 188]);
      await session.button("white").click();
      assert.deepEqual(await middle(session), [255, 255, 255]);

      await session.button("Next").click();
      await session.step("A ramp");
      await retype(session, "return pixel.color;", "return vec3f(select(p.level * pixel.uv.x, 1.0, pixel.uv.y < 0.2));");
      assert.match(await session.check(), /20% of the picture differs, most of all at the top/);
      await session.button("Target").click();
      const wiped = await session.picture();
      assert.ok(colorAt(wiped, 0.1, 0.1)[0] < 80 && colorAt(wiped, 0.9, 0.1)[0] === 255);
      await page.getByText("Show me where").click();
      const marked = await session.picture();
      assert.ok(colorAt(marked, 0.1, 0.1)[0] > 200 && colorAt(marked, 0.9, 0.6)[0] < 80);

      for (const name of ["Show hint 1 of 2", "Show hint 2 of 2", "Show the solution", "Put it in the editor"]) await session.button(name).click();
      assert.match(await session.check(), /^Passed/);
      assert.match(readFileSync(await session.download(session.button("Download a handout to print")), "utf8"), /<h2>2\. A ramp/);
      await session.saved();
      await session.reload();
      await session.button("Step 2: A ramp, done").waitFor();
      assert.match(await session.code(), /vec3f\(p\.level \* pixel\.uv\.x\)/);
    },
  },
  { ...COARSE, project: floorWith(GREY) },
);
