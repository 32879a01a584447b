// The page in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";

import { display } from "./display.js";
import { assertAgrees, colorAt, decode, renderNatively } from "./pictures.js";
import { GREY } from "./projects.js";
import { PATIENCE_MS, PICTURE_ALONE, serve } from "./session.js";

test("in Firefox the page draws the Workbench, rests while hidden, takes an edit, and checks a lesson", async (context) => {
  const { server, origin } = await serve();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    headless: false,
    defaultViewport: null,
    args: ["--width=960", "--height=600"],
    env: await display(context),
    extraPrefsFirefox: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
    timeout: PATIENCE_MS,
  });
  try {
    const [page, problems] = [await browser.newPage(), []];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => problems.push(String(error)));
    const picture = async () => {
      await page.waitForSelector(".surface[aria-busy=false]");
      return decode(Buffer.from(await (await page.$("canvas")).screenshot()));
    };
    const replaceCode = async (text) => {
      await page.focus(".inspector .cm-content");
      await page.evaluate(() => document.execCommand("selectAll"));
      await page.keyboard.type(text);
      await page.click(".inspector h2");
    };
    await page.goto(origin);
    await page.waitForSelector("body[data-backend]");
    await page.addStyleTag({ content: PICTURE_ALONE });
    const bench = await picture();
    assertAgrees(context, "firefox", bench, renderNatively(bench, "workbench"));

    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const draw = prototype.drawElementsInstanced;
      window.draws = { visible: 0, hidden: 0 };
      prototype.drawElementsInstanced = function (...inputs) {
        window.draws[document.visibilityState]++;
        draw.apply(this, inputs);
      };
    });
    await page.click("button[aria-label^=Play]");
    await page.waitForFunction(() => window.draws.visible > 0);
    const other = await browser.newPage();
    await other.bringToFront();
    await page.waitForFunction(() => document.hidden, { polling: 100 });
    // Firefox goes on giving a hidden tab an animation frame now and then.
    await pause(3000);
    await page.evaluate(() => (window.draws.visible = 0));
    await other.close();
    await page.bringToFront();
    await page.waitForFunction(() => window.draws.visible > 0);
    assert.equal(await page.evaluate(() => window.draws.hidden), 0);
    await page.click("button[aria-label^=Pause]");

    await page.goto(`${origin}/?lesson=first-shader&step=dim`);
    await page.waitForSelector("body[data-backend]");
    await replaceCode(GREY.replaceAll("\n", " "));
    assert.deepEqual(colorAt(await picture(), 0.5, 0.5), [188, 188, 188]);
    await page.click(".checking .primary");
    assert.match(await (await page.waitForSelector(".verdict p")).evaluate(({ textContent }) => textContent), /of the picture differs/);
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
    server.close();
  }
});
