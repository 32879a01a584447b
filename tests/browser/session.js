// Opens the built page in Chromium, and works it with real pointer and key input.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

import { OUTPUT, decode } from "./pictures.js";

export const BACKENDS = ["webgpu", "webgl"];

const CHROMIUM = process.env.CHROMIUM ?? ["/usr/bin/chromium-headless-shell", "/usr/bin/chromium"].find(existsSync);
/**
 * A test's tab closes too soon for optimising its wasm to pay, or checking the code that it never runs, or growing its heap
 * by steps. The benchmark runs as a visitor's browser does.
 */
const QUICK_WASM = process.env.NODE_TEST_CONTEXT ? ["--js-flags=--liftoff-only --wasm-lazy-validation --min-semi-space-size=16"] : [];
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
// With fewer of these, frames run but screenshots of the canvas are blank.
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
/** The panels' text and boxes are painted far more quickly by the processor than through SwiftShader. */
const PLAIN_PAINTING = "--disable-gpu-rasterization";
/** With no GPU, Linux's own OpenGL is Mesa's llvmpipe, which draws several times as fast as SwiftShader. */
const MESA =
  process.platform === "linux" ? ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-gpu-compositing"] : [];
/** With SCUMBLE_GPU=1, both back ends run on the machine's own GPU. Linux reaches it through Vulkan. */
export const ON_GPU = process.env.SCUMBLE_GPU === "1";
const GPU = ["--ignore-gpu-blocklist", "--enable-gpu", ...(process.platform === "linux" ? ["--use-angle=vulkan", "--enable-features=Vulkan", "--disable-vulkan-surface"] : [])];
export const FLAGS = ON_GPU ? { webgpu: ["--enable-unsafe-webgpu", ...GPU], webgl: GPU } : { webgpu: [...SOFTWARE_WEBGPU, PLAIN_PAINTING], webgl: MESA };
export const WEBGL_ONLY = FLAGS.webgl;
/** Gives loopback a name that browsers do not trust. */
export const PLAIN_HTTP = [...WEBGL_ONLY, "--host-resolver-rules=MAP class.test 127.0.0.1", "--no-proxy-server"];

/** The narrowest window with three columns, because a software renderer pays for every pixel. */
const SMALL = { width: 930, height: 520 };

/** A slow machine is not a hung one. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);
export const PICTURE_ALONE = ".picture > :not(.surface), .surface::after { display: none !important }";

export async function serve(folder = "target/site") {
  const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

/** Starts a server on loopback and a browser. Pass `flags` to go without WebGPU. */
export async function launch(flags = FLAGS.webgpu, folder = undefined) {
  const { server, origin } = await serve(folder);
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: [...QUIET, ...QUICK_WASM, ...flags] });
  return {
    origin,
    /** Stops the server, as if the teacher had gone home. */
    disconnect() {
      server.close();
      server.closeAllConnections();
    },
    /** A blank tab, with empty storage. */
    async tab(options = {}) {
      const profile = await browser.newContext({ viewport: SMALL, serviceWorkers: "block", ...options });
      profile.setDefaultTimeout(PATIENCE_MS);
      return new Session(await profile.newPage(), origin);
    },
    /** The page, paused at time 0, with its first frame drawn. `project` is a fragment from projects.js. */
    async open(backend, { scene, project = "", ...options } = {}) {
      return (await this.tab(options)).start(`?safe&backend=${backend}${scene ? `&scene=${scene}` : ""}${project}`, backend);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

class Session {
  problems = [];

  constructor(page, origin) {
    [this.page, this.origin] = [page, origin];
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on("request", (request) => request.url().includes(origin) || request.url().startsWith("data:") || this.problems.push(`fetched ${request.url()}`));
  }

  visit(query) {
    return this.page.goto(`${this.origin}/${query}`);
  }

  /** Goes to an address, and waits for the first frame. */
  async start(query, backend) {
    await this.visit(query);
    await this.page.waitForSelector(backend ? `body[data-backend=${backend}]` : "body[data-backend]");
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body[data-backend]");
  }

  /** Another tab that shares this one's storage. */
  async anotherTab(query) {
    return new Session(await this.page.context().newPage(), this.origin).start(query);
  }

  saved() {
    return this.page.waitForSelector(".saving[data-state=saved]", { state: "attached" });
  }

  /** The editor's text, if it is short enough to be all in view. */
  async code() {
    return (await this.page.locator(".inspector .cm-line").allTextContents()).join("\n");
  }

  /** Rests the pointer on some text in the editor, and returns where that is. */
  async hover(word) {
    const point = await this.page.locator(".inspector .cm-content").evaluate((content, word) => {
      const nodes = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
      while (nodes.nextNode() && !nodes.currentNode.data.includes(word));
      const [range, start] = [new Range(), nodes.currentNode.data.indexOf(word)];
      range.setStart(nodes.currentNode, start);
      range.setEnd(nodes.currentNode, start + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, word);
    await this.page.mouse.move(...point, { steps: 2 });
    return point;
  }

  /** Clicks a button, and returns the path of the file that it downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = `${OUTPUT}/${download.suggestedFilename()}`;
    await download.saveAs(path);
    return path;
  }

  /** Fails if the page has logged an error or asked another host for anything. */
  async close() {
    await this.page.context().close();
    assert.deepEqual(this.problems, []);
  }

  settle() {
    return this.page.waitForSelector(".surface[aria-busy=false]");
  }

  /** The canvas as the screen shows it, without what floats over it. */
  async picture() {
    await this.settle();
    return decode(await this.page.screenshot({ clip: await this.page.locator("canvas").boundingBox(), style: PICTURE_ALONE }));
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  toggle(title) {
    return this.page.getByRole("switch", { name: title, exact: true }).click();
  }

  async chooseQuality(name) {
    await this.button("Performance").click();
    await this.button(name).click();
    await this.page.keyboard.press("Escape");
  }

  stackIds() {
    return this.page.locator(".stack li").evaluateAll((rows) => rows.map((row) => row.dataset.id));
  }

  async add(name) {
    await this.button("+ Add a technique").click();
    await this.page.getByRole("dialog").getByRole("button", { name }).click();
  }

  /** A point of an element, given from 0 to 1. */
  async pointOn(locator, [u, v]) {
    await locator.scrollIntoViewIfNeeded();
    const box = await locator.boundingBox();
    return [box.x + u * box.width, box.y + v * box.height];
  }

  async clickPicture(at) {
    await this.page.mouse.click(...(await this.pointOn(this.page.locator("canvas"), at)));
  }

  async drag(locator, from, to) {
    const [start, end] = [await this.pointOn(locator, from), await this.pointOn(locator, to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Drags over the picture for long enough to leave a mark, then takes the pointer away. */
  async stroke(from, to) {
    const [canvas, time] = [this.page.locator("canvas"), this.page.getByRole("slider", { name: "Time" })];
    await this.page.mouse.move(...(await this.pointOn(canvas, from)));
    await this.page.mouse.down();
    for (const share of [0.5, 1]) {
      const before = await time.getAttribute("aria-valuetext");
      await this.page.mouse.move(...(await this.pointOn(canvas, from.map((start, axis) => start + share * (to[axis] - start)))));
      // Time passes during a stroke even while it is paused.
      await this.page.waitForSelector(`.scrub input:not([aria-valuetext='${before}'])`);
    }
    await this.page.mouse.up();
    await this.page.mouse.move(0, 0);
  }

  /** Leaves the scene and comes back, which returns its clock to 0. */
  async reopen(title) {
    for (const tab of ["Workbench", title]) {
      await this.button(tab).click();
      await this.page.locator(".tab[aria-current=true]", { hasText: tab }).waitFor();
    }
  }

  /** Types into the editor and leaves it, which hands the text over without waiting for a pause. */
  async edit(type) {
    await this.page.locator(".inspector .cm-content").focus();
    await type(this.page.keyboard);
    await this.page.locator(".inspector h2").first().click();
    await this.settle();
  }

  /** Waits for the step of a lesson that has this title. */
  step(title) {
    return this.page.locator(".lesson").getByRole("heading", { name: title, exact: true }).waitFor();
  }

  /** Presses Check, and returns what is said of the code as it now is. */
  async check() {
    await this.button("Check").click();
    await this.button("Check").waitFor();
    return this.page.locator(".verdict:not(.stale) p").textContent();
  }

  /** Puts the cursor at the end of a line of code. */
  async clickLine(hasText) {
    const line = this.page.locator(".cm-line", { hasText });
    await line.scrollIntoViewIfNeeded();
    // A click in the same frame as a scroll looks to CodeMirror like a browser's jump to the top, which it undoes.
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await line.click();
    await this.page.keyboard.press("End");
  }

  /** The keyboard's `insertText` has the browser lay out each line in turn, which this does not. */
  paste(text) {
    return this.page.locator(".inspector .cm-content").evaluate((content, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  replaceCode(text) {
    return this.edit(async (keyboard) => {
      await keyboard.press("ControlOrMeta+a");
      await keyboard.insertText(text);
    });
  }

  /** The text that is underlined, and the number beside its line. */
  async underlined() {
    const marks = this.page.locator(".cm-lintRange");
    await marks.first().waitFor();
    // The numbers are laid out a frame later than the text.
    const found = await this.page.waitForFunction(() => {
      const top = document.querySelector(".cm-lintRange").closest(".cm-line").getBoundingClientRect().top;
      const numbers = [...document.querySelectorAll(".cm-lineNumbers .cm-gutterElement")];
      return numbers.findLast((number) => Math.abs(number.getBoundingClientRect().top - top) < 2)?.textContent;
    });
    const line = await found.jsonValue();
    return { text: (await marks.allTextContents()).join(""), line: Number(line) };
  }

  /** Drags files in from outside the browser, as a file manager does. */
  async drop(files, target = this.page.locator("canvas")) {
    const [x, y] = await this.pointOn(target, [0.5, 0.5]);
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }
}
