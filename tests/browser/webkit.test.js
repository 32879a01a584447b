// The page in WebKit, which is Safari's engine without Metal or iOS.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { display } from "./display.js";
import { writePyramid } from "./model.js";
import { assertAgrees, colorAt, isGreen, renderNatively, shareOf } from "./pictures.js";
import { GREY } from "./projects.js";
import { PICTURE_ALONE, serve } from "./session.js";
import { launchWebKit, until } from "./webdriver.js";

function watch(style) {
  window.problems = [];
  addEventListener("error", ({ message }) => window.problems.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.problems.push(String(reason)));
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
}

/** WebDriver cannot drag from outside the browser. */
function drop(name, bytes) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

test("in WebKit the page draws the Workbench, takes a model and an edit, checks a lesson, and keeps a draft", async (context) => {
  const { server, origin } = await serve();
  context.after(() => server.close());
  const page = await launchWebKit(await display(context));
  const assertNoProblems = async () => assert.deepEqual(await page.evaluate(() => window.problems ?? []), []);
  const navigate = async (command, body = {}) => {
    await assertNoProblems();
    await page.send("POST", command, body);
    await page.evaluate(watch, PICTURE_ALONE);
    await page.find("body[data-backend]");
  };
  const picture = async () => {
    await page.find(".surface[aria-busy=false]");
    return page.screenshot("canvas");
  };
  // WebKit shows a finished frame through a process of its own, which a busy machine may keep waiting.
  const turnsGrey = () => until("a grey picture", async () => String(colorAt(await picture(), 0.5, 0.5)) === "188,188,188");
  try {
    await page.send("POST", "/window/rect", { width: 960, height: 600 });
    await navigate("/url", { url: `${origin}/?safe` });
    const bench = await picture();
    assertAgrees(context, "webkit", bench, renderNatively(bench, "workbench"));

    await page.evaluate(drop, "pyramid.glb", [...readFileSync(writePyramid("pyramid.glb"))]);
    assert.match(await page.text(".tab.model"), /pyramid\.glb/);
    assert.ok(shareOf(await picture(), isGreen) > shareOf(bench, isGreen) + 0.02, "the green pyramid shows");

    await navigate("/url", { url: `${origin}/?safe&lesson=first-shader&step=dim` });
    await page.find(".inspector .cm-content");
    await page.evaluate(() => (document.querySelector(".inspector .cm-content").focus(), document.execCommand("selectAll")));
    await page.type(GREY.replaceAll(/\s+/g, " "));
    await page.click(".inspector h2");
    await turnsGrey();
    await page.click(".checking .primary");
    assert.match(await page.text(".verdict p"), /of the picture differs/);

    await navigate("/refresh");
    assert.match(await page.text(".inspector .cm-content"), /vec3f\(0\.5\)/);
    await turnsGrey();
    await assertNoProblems();
  } finally {
    await page.close();
  }
});
