// Older browsers, weaker GPUs and tablets, as mocks in Chromium.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { writeFile } from "./model.js";
import { crop, keep, shareOf } from "./pictures.js";
import { GREY, floorWith, middle, screen } from "./projects.js";
import { FLAGS, launch } from "./session.js";
import { COARSE } from "./suite.js";

let browser;

function useBrowser(backend) {
  before(async () => (browser = await launch(FLAGS[backend])));
  after(() => browser.close());
}

async function startWith(context, mock, query = `?safe${floorWith(GREY)}`) {
  const session = await browser.tab(COARSE);
  context.after(() => session.page.context().close());
  await session.page.addInitScript(mock);
  await session.visit(query);
  await session.page.waitForSelector("body[data-backend], .failure");
  assert.deepEqual(await session.page.locator(".failure").allTextContents(), []);
  return session;
}

const backendOf = ({ page }) => page.locator("body").getAttribute("data-backend");

describe("WebGPU", () => {
  useBrowser("webgpu");

  test("a browser that knows fewer limits still draws with it, and keeps compute", async (context) => {
    const session = await startWith(context, () => {
      const limits = GPUSupportedLimits.prototype;
      for (const name of Object.keys(limits)) if (/In(Vertex|Fragment)Stage|PlusVertex/.test(name)) Reflect.deleteProperty(limits, name);
      const [known, { requestDevice }] = [Object.keys(limits), GPUAdapter.prototype];
      GPUAdapter.prototype.requestDevice = async function (options) {
        window.asked = options.requiredLimits;
        const unknown = Object.keys(window.asked).find((name) => !known.includes(name));
        if (unknown) throw new DOMException(`The limit "${unknown}" is not recognized.`, "OperationError");
        return requestDevice.call(this, options);
      };
    });
    assert.deepEqual([await backendOf(session), await middle(session), session.problems], ["webgpu", [188, 188, 188], []]);
    assert.ok(await session.page.evaluate(() => window.asked.maxComputeWorkgroupSizeX > 0));
  });

  const FAULTS = {
    "makes no pipelines": () => {
      const { createRenderPipeline } = GPUDevice.prototype;
      GPUDevice.prototype.createRenderPipeline = function (options) {
        return createRenderPipeline.call(this, { ...options, vertex: { ...options.vertex, entryPoint: "missing" } });
      };
    },
    "loses every device": () => {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (options) {
        const device = await requestDevice.call(this, options);
        device.destroy();
        return device;
      };
    },
  };
  for (const [fault, mock] of Object.entries(FAULTS)) {
    test(`when it opens and then ${fault}, the page falls back to WebGL2`, async (context) => {
      const session = await startWith(context, mock);
      await session.page.waitForSelector("body[data-backend=webgl], .failure");
      assert.deepEqual([await backendOf(session), await middle(session)], ["webgl", [188, 188, 188]]);
    });
  }
});

describe("WebGL2", () => {
  useBrowser("webgl");

  test("without float targets the Lagoon's pool and sea are still water", async (context) => {
    const hideFloatTargets = () => {
      const isHidden = (name) => /^EXT_color_buffer_(half_)?float$/.test(name);
      const { getExtension, getSupportedExtensions } = WebGL2RenderingContext.prototype;
      Object.assign(WebGL2RenderingContext.prototype, {
        getExtension(name) {
          return isHidden(name) ? null : getExtension.call(this, name);
        },
        getSupportedExtensions() {
          return getSupportedExtensions.call(this).filter((name) => !isHidden(name));
        },
      });
    };
    const picture = await (await startWith(context, hideFloatTargets, "?safe&scene=lagoon")).picture();
    for (const [name, corners] of Object.entries({ pool: [[0.45, 0.64], [0.7, 0.72]], sea: [[0, 0.75], [0.1, 1]] })) {
      const blue = shareOf(crop(picture, ...corners), ([red, , blue]) => blue > red + 40);
      if (blue < 0.6) assert.fail(`only ${blue.toFixed(2)} of the ${name} is blue: ${keep(name, picture)}`);
    }
  });

  test("a derivative in a loop survives a compiler that drops it from any loop with a jump, as on Windows", async (context) => {
    // The rule of ANGLE's ASTMetadataHLSL.cpp. A `break` marks the nearest loop or switch, and the others mark loops.
    const dropDerivatives = () => {
      const { shaderSource } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.shaderSource = function (shader, glsl) {
        const [words, blocks, around] = [glsl.split(/(\/\*.*?\*\/|\w+|[{}])/), [], []];
        let heading;
        for (const [index, word] of words.entries()) {
          if (["for", "while", "switch"].includes(word)) heading = word;
          if (word === "{") [blocks[blocks.length], heading] = [{ heading }, undefined];
          if (word === "}") blocks.pop();
          const loops = blocks.filter((block) => block.heading && block.heading !== "switch");
          const left = { break: [blocks.findLast((block) => block.heading)], continue: loops.slice(-1), return: loops, discard: loops };
          if (Object.hasOwn(left, word)) for (const block of left[word]) block.jumps = true;
          around[index] = loops;
        }
        const isLost = (word, index) => word === "dFdx" && around[index].some((loop) => loop.jumps);
        shaderSource.call(this, shader, words.map((word, index) => (isLost(word, index) ? "0.0 * " : word)).join(""));
      };
    };
    const session = await startWith(context, dropDerivatives);
    const loops = `fn screen(pixel: Pixel) -> vec3f {
let step = dpdx(pixel.uv.x); var sum = vec3f(0.0);
for (var i = 0; sum.x < 0.45; i++) { if i % 2 == 0 { continue; } if i > 20 { break; } sum.x += 0.125 * dpdx(pixel.uv.x) / step; }
for (var i = 0; i < 9; i++) { loop { sum.y += 0.125 * dpdx(pixel.uv.x) / step; if i == 1 { return sum; } break; } }
return vec3f(1.0); }`;
    await session.replaceCode(loops);
    assert.deepEqual([await middle(session), session.problems], [[188, 137, 0], []]);
  });

  test("the room bar stays clear of the Explore bar at any width", async (context) => {
    const session = await browser.open("webgl", { scene: "paper-rooms", deviceScaleFactor: 0.25 });
    context.after(() => session.close());
    const { page } = session;
    await session.button("Explore").click();
    await page.waitForSelector(".explore-bar");
    for (const width of [1400, 1100, 930, 768, 360]) {
      await page.setViewportSize({ width, height: 620 });
      const [tools, rooms, explore, picture] = await page.evaluate(() =>
        [".tools", ".bar.rooms", ".explore-bar", ".picture"].map((part) => document.querySelector(part).getBoundingClientRect().toJSON()),
      );
      assert.ok(tools.bottom <= rooms.top && rooms.bottom <= explore.top && explore.bottom <= picture.bottom, `at ${width} pixels`);
    }
  });

  test("a tab that is ended while hidden keeps its last keys, and is not taken for a crash", async (context) => {
    const session = await startWith(context, () => addEventListener("pagehide", (event) => event.stopImmediatePropagation()));
    const { page } = session;
    const setHidden = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        return Object.keys(localStorage).filter((key) => key.startsWith("scumble.visit.")).length;
      }, value);
    assert.deepEqual([await setHidden(true), await setHidden(false)], [0, 1]);

    await page.evaluate(() => (IDBObjectStore.prototype.getAll = () => ({})));
    await page.locator(".inspector .cm-content").focus();
    await page.keyboard.type("// last keys\n");
    await setHidden(true);
    await page.evaluate(() => (Storage.prototype.setItem = Storage.prototype.removeItem = () => {}));
    await session.reload();
    assert.match(await session.code(), /last keys/);
    assert.equal(await page.getByText("did not end properly").count(), 0);
  });

  test("storage is asked to persist at the first save, and not again soon", async (context) => {
    // As in Firefox, with its question unanswered.
    const session = await startWith(context, () => (navigator.storage.persist = () => new Promise(() => (sessionStorage.asked = `${sessionStorage.asked ?? ""}?`))));
    const asked = () => session.page.evaluate(() => sessionStorage.asked);
    assert.equal(await asked(), undefined);
    for (const level of ["0.0", "1.0"]) {
      await session.replaceCode(screen(`return vec3f(${level});`));
      await session.saved();
      assert.equal(await asked(), "?");
    }
  });

  test("where folders cannot be picked several files can, and no picker greys any out", async (context) => {
    const session = await startWith(context, () => Object.defineProperty(HTMLInputElement.prototype, "webkitdirectory", { value: false, writable: true }));
    const { page } = session;
    await session.button("Drafts").click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("dialog").getByRole("button", { name: /folder/ }).click()]);
    assert.equal(await page.locator("input[type=file]").evaluateAll((inputs) => inputs.filter(({ accept }) => accept).length), 0);
    await chooser.setFiles([writeFile("scumble.toml", 'version = 1\ntitle = "Picked"\nstack = [{ technique = "grey" }]'), writeFile("grey.wgsl", GREY)]);
    await page.locator(".tab[aria-current=true]", { hasText: "Picked" }).waitFor();
  });
});

test("the styles give Safari its prefix for user-select", () => {
  for (const name of readdirSync("static/styles")) {
    assert.doesNotMatch(readFileSync(`static/styles/${name}`, "utf8"), /(?<!-webkit-user-select: \w+;\s*)\suser-select:/, name);
  }
});
