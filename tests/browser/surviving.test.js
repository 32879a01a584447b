// A lost device, and a panic.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertDiffers, assertSame, colorAt, renderNatively } from "./pictures.js";
import { GREY, floorWith, screen } from "./projects.js";
import { BACKENDS, FLAGS, launch } from "./session.js";

const PAINT = `//! @field(ink, size = 64, painted)
fn simulate(cell: Cell) -> vec4f {
    let is_under = cell.brush.is_down && distance_to_brush(cell.brush, cell.position) < cell.brush.radius;
    return max(cell.value, vec4f(f32(is_under)));
}
fn shade(color: vec3f, s: Surface) -> vec3f { return field_at(ink, s.position).rgb; }`;

function keepDevices() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (options) {
    return (window.device = await requestDevice.call(this, options));
  };
}

async function loseDevice({ page }, backend) {
  const lost = await page.evaluateHandle(() => document.querySelector("canvas"));
  await lost.evaluate((canvas, backend) => {
    if (backend === "webgpu") window.device.destroy();
    else canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  }, backend);
  await page.waitForFunction((canvas) => !canvas.isConnected, lost);
}

async function start(context, backend, technique) {
  const browser = await launch(FLAGS[backend]);
  context.after(() => browser.close());
  const session = await browser.tab();
  await session.page.addInitScript(keepDevices);
  return session.start(`?safe&backend=${backend}${floorWith(technique)}`, backend);
}

for (const backend of BACKENDS) {
  test(`on ${backend} a lost device is rebuilt with its painting and its undo history, and a second loss pauses`, async (context) => {
    const session = await start(context, backend, PAINT);
    const blank = await session.picture();
    await session.stroke([0.1, 0.2], [0.9, 0.2]);
    const painted = await session.picture();
    assertDiffers(blank, painted);
    await loseDevice(session, backend);
    assertSame(painted, await session.picture());
    await session.button("Undo").click();
    assertSame(blank, await session.picture());

    await session.button("Play").click();
    await loseDevice(session, backend);
    await session.page.getByText("reset again, so the picture is paused").waitFor();
    assertSame(blank, await session.picture());
    await session.close();
  });
}

test("a panic shows a notice with a download of the work, down to what is typed after it", async (context) => {
  const session = await start(context, "webgpu", GREY);
  const { page } = session;
  await page.evaluate(() => (GPUDevice.prototype.createBindGroupLayout = () => new WebAssembly.Instance(null)));
  await page.locator(".inspector .cm-content").focus();
  await page.keyboard.type("// This edit panics.\n");
  assert.match(await page.getByRole("alert").textContent(), /Scumble has stopped.*panicked/s);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(screen("return vec3f(1.0);"));
  const file = await session.download(session.button("Download my work"));
  assert.deepEqual(colorAt(renderNatively({ width: 4, height: 4 }, file), 0.5, 0.5), [255, 255, 255]);

  await session.start("");
  await page.getByText("The last visit did not end properly").waitFor();
  assert.match(await session.code(), /This edit panics/);
});
