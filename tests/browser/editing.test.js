import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { writeFile } from "./model.js";
import { assertDiffers, assertSame } from "./pictures.js";
import { floorWith, middle, screen } from "./projects.js";
import { COARSE, onBothBackends, onWebGl } from "./suite.js";

const GREY = `// 🎨 絵 before the error
struct Params {
    /// How light it is.
    /// @range(0, 1) @default(0.5)
    level: f32,
}
fn screen(pixel: Pixel, p: Params) -> vec3f {
    return vec3f(p.level);
}`;

async function startGrey(session) {
  await session.add(/^fn screen/);
  await session.replaceCode(GREY);
}

/** Counts what the page asks the browser to compile or allocate from now on. */
function countCreations(page) {
  return page.evaluate(() => {
    window.creations = 0;
    const watched = [
      [GPUDevice.prototype, ["createShaderModule", "createRenderPipeline", "createTexture", "createBuffer"]],
      [WebGL2RenderingContext.prototype, ["compileShader", "linkProgram", "createTexture"]],
    ];
    for (const [prototype, names] of watched) {
      for (const name of names) {
        const original = prototype[name];
        prototype[name] = function (...parameters) {
          window.creations += 1;
          return original.apply(this, parameters);
        };
      }
    }
  });
}

onBothBackends({
  async "a slider changes the canvas with nothing compiled, and typed entry, reset and undo set it exactly"(session) {
    const { page } = session;
    // Automatic quality would resize the picture during the drag, which does make textures.
    await session.chooseQuality("Full");
    await session.button("Shadow texture").click();
    const [slider, box] = [page.getByRole("slider", { name: "Strength" }), page.getByLabel("Strength value")];
    const opening = await session.picture();
    await countCreations(page);
    await session.drag(slider, [0.97, 0.5], [0, 0.5]);
    const faint = await session.picture();
    assertDiffers(opening, faint, 0.15);
    assert.deepEqual([await box.inputValue(), await page.evaluate(() => window.creations)], ["0", 0]);

    await page.keyboard.press("ArrowRight");
    assert.equal(await box.inputValue(), "0.01");
    for (const [typed, shown] of [["0,25", "0.25"], ["7", "0.25"]]) {
      await box.click();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.type(`${typed}\n`);
      assert.deepEqual([await box.inputValue(), await slider.inputValue()], [shown, shown]);
    }
    assert.equal(await page.getByRole("alert").textContent(), "7 is outside the range 0 to 1.");

    await page.locator("label", { hasText: "Strength" }).hover();
    await page.getByRole("tooltip", { name: "How fully a shadow takes the shadow texture." }).waitFor();
    await session.button("Reset Strength").click();
    assertSame(opening, await session.picture());
    for (let step = 0; step < 3; step += 1) await page.keyboard.press("ControlOrMeta+z");
    assertSame(faint, await session.picture());
  },

  async "an error keeps the picture, is underlined on its line, and clears when it is mended"(session) {
    const { page } = session;
    await session.add(/^fn shade/);
    const good = await session.picture();
    await session.edit(async (keyboard) => {
      await keyboard.press("ControlOrMeta+End");
      await keyboard.insertText("/* 🎨 絵 */ const HALF = oops;");
    });
    const lines = readFileSync("shaders/starters/shade.wgsl", "utf8").split("\n").length;
    assert.deepEqual(await session.underlined(), { text: "oops", line: lines });
    await page.getByText("Showing the last good picture").waitFor();
    assert.match(await page.locator(".errors").textContent(), new RegExp(`Line ${lines}.*oops`));
    assertSame(good, await session.picture());

    // The broken text outlasts a visit to another technique.
    await session.button("Wobble").click();
    await session.button("My shade").click();
    assert.equal((await session.underlined()).text, "oops");
    await session.edit((keyboard) => keyboard.press("ControlOrMeta+z"));
    await page.locator(".status.live").waitFor();
    assert.equal(await page.locator(".cm-lintRange-error, .badge").count(), 0);
  },
}, COARSE);

onBothBackends({
  async "an edit applies as it is typed, and a new field gets a control while values stay"(session) {
    const { page } = session;
    await startGrey(session);
    assert.deepEqual(await middle(session), [188, 188, 188]);
    await page.getByLabel("Level value").fill("1");
    await page.keyboard.press("Enter");

    await session.clickLine("struct Params");
    await page.keyboard.type("\n/// @color @default(#336699)\ntint: vec3f,");
    await page.getByLabel("Tint value").waitFor();
    await session.clickLine("return vec3f");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(" * p.tint");
    // The editor keeps the focus, so only the pause in typing can have applied this.
    for (let tries = 0; String(await middle(session)) !== "51,102,153"; tries += 1) assert.ok(tries < 50, "the edit never showed");
    assert.equal(await page.getByLabel("Level value").inputValue(), "1");
    assert.ok((await page.locator(".inspector .wgsl-keyword").allTextContents()).includes("return"));

    await session.button("Full source").click();
    await page.getByRole("dialog").getByText("my_screen__screen").first().waitFor();
    await page.keyboard.press("Escape");
    const [download] = await Promise.all([page.waitForEvent("download"), session.button("Download this .wgsl file").click()]);
    assert.equal(download.suggestedFilename(), "my_screen.wgsl");
    assert.match(readFileSync(await download.path(), "utf8"), /🎨 絵[^]*\n {4}tint: vec3f,[^]*vec3f\(p\.level\) \* p\.tint;/);
  },

  async "every kind of control reaches the shader, and a file's text stays text"(session) {
    const { page } = session;
    const text = `//! <img src=x onerror=alert(1)>\r\nstruct Params {\r\n/// @toggle\r\non: u32,\r\n/// @enum(<b>Dark</b>, Light)\r\nmode: i32,\r\npair: vec2f }
      fn screen(x: Pixel, p: Params) -> vec3f { return vec3f(f32(p.on), f32(p.mode), p.pair.y); }`;
    await session.drop([writeFile("from notepad.wgsl", Buffer.from(`\ufeff${text}`, "utf16le"))], page.locator(".inspector .code").first());
    await page.getByRole("heading", { name: "<img src=x onerror=alert(1)>" }).waitFor();
    assert.deepEqual([await middle(session), await page.locator("img, b").count()], [[0, 0, 0], 0]);
    await session.toggle("On");
    await session.button("Light").click();
    await page.getByLabel("Pair y value").fill("0.5");
    await page.keyboard.press("Enter");
    assert.deepEqual(await middle(session), [255, 255, 188]);
  },
}, { ...COARSE, project: floorWith(screen("return pixel.color;")) });

onWebGl({
  async "short code pasted over long is shown from its top, and a quick fix shows the line that it mends"(session) {
    const { page } = session;
    // CodeMirror scrolls in a frame of its own.
    const scrolled = (least, most) =>
      page.waitForFunction(([least, most]) => {
        const top = document.querySelector(".inspector .cm-scroller").scrollTop;
        return top >= least && top <= most;
      }, [least, most]);
    await scrolled(101, Infinity);
    await page.locator(".inspector .cm-content").press("ControlOrMeta+a");
    await session.paste(screen("return pixel.color;"));
    await session.settle();
    await scrolled(0, 0);

    await page.keyboard.press("ControlOrMeta+a");
    await session.paste(screen(`let a = 1.0;\n    a = 0.5;${"\n".repeat(80)}    return vec3f(a);`));
    const fix = page.locator(".errors .fix");
    await fix.waitFor();
    await scrolled(501, Infinity);
    await fix.click();
    await page.locator(".status.live").waitFor();
    await scrolled(0, 49);

    // An input method brings its text by another way.
    await page.locator(".inspector .cm-content").press("ControlOrMeta+End");
    await session.replaceCode(screen("return pixel.color;"));
    await scrolled(0, 0);
  },

  async "undo shows the technique that it changes, and a stray click or Space removes nothing more"(session) {
    const { page } = session;
    assert.ok(await session.button("Undo").isDisabled());
    await session.button("Canvas").click();
    await session.edit((keyboard) => keyboard.type("// mine\n"));
    await session.button("Vignette").click();
    await session.button("Undo").click();
    await page.getByRole("heading", { name: "Canvas" }).waitFor();
    assert.equal(await page.getByText("// mine").count(), 0);
    await session.button("Redo").click();
    await page.getByText("// mine").waitFor();

    const ids = await session.stackIds();
    await session.button("Remove").dblclick();
    await page.keyboard.press("Space");
    await session.button("Pause").waitFor();
    assert.deepEqual(await session.stackIds(), ids.filter((id) => id !== "canvas"));
    await page.getByRole("heading", { name: "Vignette" }).waitFor();
  },

  async "the stack can be reordered, duplicated, emptied and added to"(session) {
    const { page } = session;
    const [opening, ids] = [await session.picture(), await session.stackIds()];
    await session.drag(session.button("Move Luminance remap"), [0.5, 0.5], [0.5, -0.5]);
    assert.deepEqual((await session.stackIds()).slice(3, 5), [ids[4], ids[3]]);
    assertDiffers(opening, await session.picture(), 0.001);
    await session.button("Move Luminance remap").focus();
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await session.stackIds(), ids);

    await session.button("Brush strokes").click();
    await session.button("Duplicate").click();
    await page.getByLabel("Set for").selectOption("table");
    await page.getByLabel("Strokes", { exact: true }).selectOption("brush_dabs");
    assert.deepEqual((await session.stackIds()).slice(1, 3), ["brush", "brush_2"]);
    assertDiffers(opening, await session.picture(), 0.1);
    await session.button("Remove").click();
    assertSame(opening, await session.picture());
    await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
    assert.equal((await session.stackIds())[2], "brush_2");

    while ((await session.stackIds()).length > 0) await session.button("Remove").click();
    await page.getByText("The stack is empty").waitFor();
    await session.add(/^Posterize/);
    assert.deepEqual(await session.stackIds(), ["posterize"]);
    await page.getByRole("slider", { name: "Levels" }).waitFor();

    await session.button("+ Add a technique").click();
    const picker = page.getByRole("dialog");
    await page.keyboard.type("no such thing");
    await picker.getByText("Nothing matches.").waitFor();
    await picker.getByRole("searchbox").fill("kuwahara");
    await picker.getByText(/^After .*Kyprianidis/).waitFor();
    assert.deepEqual(await picker.locator("h3, strong").allTextContents(), ["Screen effects", "Oil paint"]);
    await picker.locator("img").evaluate((image) => image.decode());
    await page.keyboard.press("Enter");
    await picker.waitFor({ state: "hidden" });
    assert.deepEqual(await session.stackIds(), ["posterize", "oil_paint"]);
  },
}, COARSE);
