// A lost device, a panic, a link that is left, and an update of the site.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import { writePyramid } from "./model.js";
import { assertDiffers, assertSame, colorAt, renderNatively } from "./pictures.js";
import { GREY, floorWith, screen } from "./projects.js";
import { BACKENDS, FLAGS, PLAIN_HTTP, launch } from "./session.js";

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
  assert.equal(await session.code(), screen("return vec3f(1.0);"));

  await session.button("Drafts").click();
  await page.getByRole("dialog").waitFor();
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await session.download(session.button("Download my work"));
});

test("a link that is only looked at leaves the tab with its own draft", async (context) => {
  const session = await start(context, "webgl", GREY);
  await session.replaceCode(`// mine\n${GREY}`);
  await session.saved();
  await session.page.evaluate((fragment) => (location.hash = fragment), floorWith(GREY, "Theirs"));
  await session.page.locator(".tab[aria-current=true]", { hasText: "Theirs" }).waitFor();
  await session.start("?safe");
  assert.match(await session.code(), /mine/);
});

test("a scene's drafts are listed newest first, and deleted with the notes that would bring them back", async (context) => {
  const { page } = await start(context, "webgl", GREY);
  const found = await page.evaluate(async () => {
    const { Draft, deleteDraftsOf, draftsOf, notesStarting } = await import(document.querySelector("script[src*=glue]").src);
    const begin = (scene, title) => {
      const draft = new Draft(scene);
      draft.put("a.wgsl", new Uint8Array(1));
      draft.describe(["a.wgsl"], title, "");
      draft.makeCurrent(true);
      return draft;
    };
    const titles = async (scene) => (await draftsOf(scene)).flatMap(({ title, savedAt }) => (savedAt > 0 ? title : []));
    // A save that never ends leaves only its parting note.
    const part = (draft) => Object.assign(draft, { isUnsaved: true }).part();
    await begin("one/a", "older").save();
    await begin("two/a", "other").save();
    part(begin("one/a", "newer"));
    const before = await titles("one/a");
    part(begin("one/b", "parted"));
    await deleteDraftsOf("one/");
    return [before, await titles("one/a"), await titles("one/b"), await titles("two/a"), notesStarting("draft.one/", "sessionStorage")];
  });
  assert.deepEqual(found, [["newer", "older"], [], [], ["other"], []]);
});

/** Serves the site with `version` as the start of every hash, and answers any other path with the page. */
async function serveVersions(context) {
  const TYPES = { js: "text/javascript", wasm: "application/wasm", css: "text/css", html: "text/html", svg: "image/svg+xml" };
  const site = { version: 1 };
  const renamed = (text) => text.replaceAll(/-[0-9a-f](?=[0-9a-f]{11,}[._])/g, `-${site.version}`);
  const server = createServer(({ url }, response) => {
    const name = readdirSync("target/site").find((name) => `/${renamed(name)}` === url) ?? "index.html";
    const [bytes, kind] = [readFileSync(`target/site/${name}`), name.split(".").at(-1)];
    const caching = site.isImmutable && /-[0-9a-f]{12}/.test(name) ? "max-age=3600, immutable" : "no-store";
    response.writeHead(200, { "content-type": TYPES[kind] ?? "application/octet-stream", "cache-control": caching });
    response.end(kind in TYPES ? Buffer.from(renamed(bytes.toString("latin1")), "latin1") : bytes);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await launch(PLAIN_HTTP);
  context.after(() => (server.close(), browser.close()));
  return [Object.assign(site, { port: server.address().port }), await browser.tab({ serviceWorkers: "allow" })];
}

async function assertImports(session) {
  await session.page.bringToFront();
  await session.drop([writePyramid("late.glb")]);
  await session.page.waitForSelector(".tab.model, .notice.warning");
  assert.deepEqual(await session.page.locator(".notice.warning").allTextContents(), []);
}

test("an open tab keeps its parts through updates of the site, and versions with no tab are dropped", async (context) => {
  const [site, session] = await serveVersions(context);
  const [old, other] = [session.page, await session.page.context().newPage()];
  for (const [index, page] of [old, other, other, other].entries()) {
    site.version = index + 1;
    await page.goto(`http://127.0.0.1:${site.port}/?safe&${index}${floorWith(GREY)}`);
    await page.waitForSelector("body[data-offline=ready]");
  }
  const kept = await other.evaluate(async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url));
  assert.deepEqual(kept.flatMap((address) => address.match(/(?<=split_importers-)\d/) ?? []).sort(), ["1", "3", "4"]);
  await assertImports(session);
});

test("over plain http an open tab fetches its parts ahead, and so keeps them through an update", async (context) => {
  const [site, session] = await serveVersions(context);
  site.isImmutable = true;
  await session.page.addInitScript(() => {
    const wait = setTimeout;
    window.setTimeout = (action, delay, ...rest) => wait(action, delay === 20_000 ? 0 : delay, ...rest);
  });
  await session.page.goto(`http://class.test:${site.port}/?safe${floorWith(GREY)}`);
  await session.page.waitForSelector("body[data-offline=prefetched]");
  site.version = 2;
  await assertImports(session);
});
