// Nothing is lost: not by reloading, crashing, a second tab, full storage or a bad link.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, before, test } from "node:test";

import { writeFile, writePyramid } from "./model.js";
import { assertAgrees, assertSame, colorAt, renderNatively } from "./pictures.js";
import { GREY, floorWith, linkTo, middle, screen } from "./projects.js";
import { PLAIN_HTTP, launch } from "./session.js";

const PLAIN = "?safe&backend=webgl";
const [WHITE, BLACK] = [screen("return vec3f(1.0);"), screen("return vec3f(0.0);")];

let browser;
before(async () => (browser = await launch(PLAIN_HTTP)));
after(() => browser.close());

async function openFloor(context, prepare = () => {}) {
  const session = await browser.tab();
  context.after(() => session.close());
  await prepare(session.page);
  return session.start(PLAIN + floorWith(GREY));
}

async function draftTitles(session) {
  await session.button("Drafts").click();
  await session.page.locator(".drafts li").first().waitFor();
  return session.page.locator(".draft strong").allTextContents();
}

const wouldAsk = (session) => session.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
const nativeColor = (file) => colorAt(renderNatively({ width: 4, height: 4 }, file), 0.5, 0.5);

test("a reload in the middle of typing keeps every key, and the last good picture", async (context) => {
  const session = await openFloor(context);
  await session.replaceCode(WHITE);
  await session.page.locator(".inspector .cm-content").focus();
  await session.page.keyboard.type("\nconst HALF = 1 +");
  await session.reload();
  assert.deepEqual([await session.code(), await middle(session)], [`${WHITE}\nconst HALF = 1 +`, [255, 255, 255]]);
  assert.deepEqual([await wouldAsk(session), await session.page.locator(".notice").count()], [false, 0]);
});

test("text that IndexedDB had no time to take is there after a reload too", async (context) => {
  const session = await openFloor(context);
  await session.page.evaluate(() => (IDBObjectStore.prototype.getAll = () => ({})));
  await session.replaceCode(BLACK);
  await session.reload();
  assert.equal(await session.code(), BLACK);
});

test("a change that is undone before it is saved leaves the draft saved", async (context) => {
  const session = await openFloor(context);
  const toggle = session.page.locator(".stack").getByRole("switch").first();
  await toggle.click();
  await session.saved();
  // With the clock wound back, the next save is never due.
  await session.page.evaluate(() => ([window.trueNow, Date.now] = [Date.now, () => 0]));
  await toggle.click();
  await session.page.waitForSelector(".saving[data-state=behind]", { state: "attached" });
  await session.button("Undo").click();
  await session.page.evaluate(() => (Date.now = window.trueNow));
  await session.saved();
  await session.reload();
  assert.equal(await toggle.isChecked(), false);
});

test("code is stored before it is compiled, and after a killed tab it is back, paused", async (context) => {
  const session = await openFloor(context);
  await session.page.evaluate(() => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      if (!source.includes("0.4375")) return shaderSource.call(this, shader, source);
      console.info("hanging");
      for (;;);
    };
  });
  const hung = session.page.waitForEvent("console", (message) => message.text() === "hanging");
  await session.page.locator(".inspector .cm-content").focus();
  await session.page.keyboard.press("ControlOrMeta+a");
  await session.page.keyboard.insertText(screen("return vec3f(0.4375);"));
  await hung;
  await session.page.close();

  const next = await session.anotherTab("?backend=webgl");
  await next.page.getByText("The last visit did not end properly").waitFor();
  await next.button("Play").waitFor();
  assert.deepEqual([await next.code(), await middle(next)], [screen("return vec3f(0.4375);"), [177, 177, 177]]);
  await next.reload();
  await next.button("Pause").waitFor();
});

test("a draft that stops the page from starting is opened with its code off", async (context) => {
  const session = await openFloor(context);
  await session.replaceCode(WHITE);
  // What a visit leaves that began after a crash, and crashed before it drew.
  await session.page.evaluate(() => localStorage.setItem("scumble.visit.gone", "1"));
  await session.reload();
  await session.page.getByText("your own techniques are switched off").waitFor();
  assert.deepEqual([await session.code(), (await middle(session))[1]], [WHITE, 0]);
});

test("two tabs on one draft both keep their work, and its history keeps what came before", async (context) => {
  const first = await openFloor(context);
  await first.replaceCode(`// first\n${GREY}`);
  await first.saved();
  const second = await first.anotherTab(PLAIN);
  await second.page.getByText("Your last draft is open").waitFor();
  await second.replaceCode(WHITE);
  await first.replaceCode(BLACK);
  await first.page.getByText("this tab carries on in a copy").waitFor();
  await Promise.all([first.reload(), second.reload()]);
  assert.deepEqual([await first.code(), await second.code(), (await draftTitles(second)).length], [BLACK, WHITE, 2]);

  const open = second.page.locator(".drafts li[aria-current=true]");
  await open.getByRole("button", { name: "History" }).click();
  await open.locator(".version").last().click();
  await second.page.locator(".cm-line", { hasText: "// first" }).waitFor();
  assert.deepEqual(second.problems, []);
});

for (const [state, prepare] of Object.entries({
  full: async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: browser.origin, quotaSize: 1 });
  },
  blocks: (page) =>
    page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    }),
})) {
  test(`when the browser's storage is ${state === "full" ? "full" : "blocked"} it says so, goes on working, and offers the file`, async (context) => {
    const session = await openFloor(context, prepare);
    await session.replaceCode(WHITE);
    assert.match(await session.page.getByRole("alert").textContent(), new RegExp(`${state}.*not being saved`));
    assert.deepEqual([await middle(session), await wouldAsk(session)], [[255, 255, 255], true]);
    assert.deepEqual(nativeColor(await session.download(session.button("Download it"))), [255, 255, 255]);
  });
}

test("a link opens beside a draft and never over it, and a cut or newer one says so", async (context) => {
  const session = await openFloor(context);
  const { page } = session;
  await session.replaceCode(WHITE);
  const shared = floorWith(`//! <img src=x onerror=alert(1)>\n${BLACK}`, "<img src=http://example.invalid/a.png>");
  await page.evaluate((fragment) => (location.hash = fragment), shared);
  await page.getByText("This is a shared project").waitFor();
  await session.edit((keyboard) => keyboard.type("// theirs\n"));
  assert.deepEqual(await draftTitles(session), ["<img src=http://example.invalid/a.png>open", "Floor"]);
  assert.equal(await page.locator("img").count(), 0);
  await page.locator(".draft", { hasText: "Floor" }).click();
  await page.locator(".tab[aria-current=true]", { hasText: "Floor" }).waitFor();

  for (const [fragment, words] of [[shared.slice(0, -40), "the link is cut off: the last 40"], [linkTo({ "scumble.toml": "version = 2" }), "this project is version 2"]]) {
    await page.goto("about:blank");
    await session.start(PLAIN + fragment);
    await page.getByText(words).waitFor();
    assert.equal(await session.code(), WHITE);
  }
});

test("over plain http a link can be copied, and opens to the same picture", async (context) => {
  const session = await browser.tab();
  context.after(() => session.page.context().close());
  const { page } = session;
  await page.goto(browser.origin.replace("127.0.0.1", "class.test") + "/?safe" + floorWith(GREY));
  await page.waitForSelector("body[data-backend=webgl]");
  await session.replaceCode(WHITE);
  await session.button("Share").click();
  await session.button("Copy the link").click();
  await page.getByText("Copied").waitFor();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await session.button("Drafts").click();
  await page.getByLabel("Name of this project").evaluate((box) => box.removeAttribute("maxlength"));
  await page.getByLabel("Name of this project").fill("");
  await page.keyboard.press("ControlOrMeta+v");
  assert.deepEqual([await page.evaluate(() => "clipboard" in navigator), await page.getByLabel("Name of this project").inputValue()], [false, link]);
  assert.deepEqual(nativeColor(link), [255, 255, 255]);
});

test("a project saved from the page renders the same natively, and comes back whole by reload and by drop", async (context) => {
  const session = await browser.open("webgl");
  context.after(() => session.close());
  const { page } = session;
  await page.getByRole("combobox", { name: "Preset" }).selectOption("Oil on canvas");
  await session.drop([writePyramid("pyramid.glb")]);
  await page.locator(".tab.model").waitFor();
  await session.add(/^Restoration/);
  await session.stroke([0.2, 0.7], [0.8, 0.75]);
  const picture = await session.picture();
  await session.button("Share").click();
  const file = await session.download(session.button("Download the file"));
  assertAgrees(context, "a saved project and native", picture, renderNatively(picture, file));

  await session.reload();
  assertAgrees(context, "a reloaded draft", picture, await session.picture());
  const reloaded = await session.picture();
  await session.drop([writeFile("broken.scumble", "not a zip")]);
  await page.getByText("Cannot open broken.scumble: it is not a .scumble file").waitFor();
  assertSame(reloaded, await session.picture());

  const fresh = await (await browser.tab()).start(PLAIN + floorWith(GREY));
  await fresh.drop([resolve(file)]);
  await fresh.page.locator(".tab.model", { hasText: "pyramid.glb" }).waitFor();
  assertAgrees(context, "a dropped project", picture, await fresh.picture());
  await fresh.close();
});

test("a checker that crashes is replaced, and one that is busy does not hold up typing", async (context) => {
  const session = await openFloor(context);
  const { page } = session;
  await session.replaceCode(WHITE);
  await page.workers()[0].evaluate(() => (TextDecoder.prototype.decode = () => new WebAssembly.Instance(null)));
  await session.replaceCode(BLACK);
  assert.match(await page.locator(".finding").textContent(), /the compiler crashed on this text/);
  await session.replaceCode(GREY);
  assert.deepEqual(await middle(session), [188, 188, 188]);

  page.workers().at(-1).evaluate("for (;;);").catch(() => {});
  await page.locator(".inspector .cm-content").focus();
  await page.keyboard.type("\n// still typing");
  await session.saved();
  assert.equal(await session.code(), `${GREY}\n// still typing`);
});
