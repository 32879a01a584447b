// Models and images in, and pictures and loops out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { test } from "node:test";

import { writeFile, writeTile } from "./model.js";
import { SCUMBLE, colorAt, decode, flatPng } from "./pictures.js";
import { floorWith, middle, screen } from "./projects.js";
import { PLAIN_HTTP, WEBGL_ONLY, launch } from "./session.js";
import { onBothBackends } from "./suite.js";

const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
const TINTED = `//! @texture(tint, white, color)
fn light(l: Light, s: Surface) -> vec3f { return s.albedo * sample(tint, s.uv).rgb; }`;
/** A grey for each of the five held frames, beside a colour that shows how the channels were coded. */
const COUNTER = screen("return linear_from_srgb(select(vec3f(0.8, 0.3, 0.1), vec3f(26.0 + 51.0 * f32(held_frame())) / 255.0, pixel.uv.x < 0.5));");
const COUNTED = [26, 77, 128, 179, 230].map((grey) => [grey, grey, grey, 204, 77, 26]);

const idle = (session) => session.page.locator(".task").waitFor({ state: "detached" });

async function openExport(session, kind, [width, height]) {
  await session.button("Export").click();
  await session.button(kind).click();
  await session.page.getByLabel("Width").fill(String(width));
  await session.page.getByLabel("Height").fill(String(height));
}

/** The browser's own reading of a GIF or a video: its length, and two colours from the middle of each frame's time. */
function play(page, path) {
  return page.evaluate(async ([bytes, isGif]) => {
    const [data, context] = [new Uint8Array(bytes), new OffscreenCanvas(4, 1).getContext("2d")];
    const colors = (image) => {
      context.drawImage(image, 0, 0, 4, 1);
      return [0, 3].flatMap((x) => [...context.getImageData(x, 0, 1, 1).data.subarray(0, 3)]);
    };
    const [frames, video] = [[], document.createElement("video")];
    if (isGif) {
      const decoder = new ImageDecoder({ data, type: "image/gif" });
      await decoder.tracks.ready;
      await decoder.completed;
      let seconds = 0;
      while (frames.length < decoder.tracks.selectedTrack.frameCount) {
        const { image } = await decoder.decode({ frameIndex: frames.length });
        [seconds] = [seconds + image.duration / 1e6, frames.push(colors(image))];
        image.close();
      }
      return { frames, seconds };
    }
    // A seek within the frame on show presents nothing, so follow which one that is.
    let shown = -1;
    const follow = () => video.requestVideoFrameCallback((_, { mediaTime }) => follow((shown = mediaTime)));
    follow();
    await new Promise((onloadeddata, onerror) => Object.assign(video, { onloadeddata, onerror, src: URL.createObjectURL(new Blob([data])) }));
    const seek = (currentTime) => new Promise((onseeked) => Object.assign(video, { onseeked, currentTime }));
    for (let time = 0.1; time < video.duration; time += 0.2) {
      await seek(time);
      for (let tries = 0; Math.abs(time - 0.1 - shown) > 0.05; tries += 1) {
        if (tries > 3000) throw new Error(`at ${time} s the video shows its frame for ${shown} s`);
        // A busy browser may never report a frame that it has sought, so leave the frame and come back.
        if (tries % 100 === 99) await seek((time + 0.4) % video.duration).then(() => seek(time));
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      frames.push(colors(video));
    }
    return { frames, seconds: video.duration };
  }, [[...readFileSync(path)], extname(path) === ".gif"]);
}

function assertCounts({ frames, seconds }, tolerance) {
  const isNear = frames.flat().every((channel, index) => Math.abs(channel - COUNTED.flat()[index]) <= tolerance);
  assert.ok(frames.length === 5 && isNear && Math.abs(seconds - 1) < 0.01, JSON.stringify({ frames, seconds }));
}

onBothBackends(
  {
    async "a glTF in several files opens, becomes a prop that can be dragged, and is there after a reload"(session) {
      const { page } = session;
      const files = writeTile("tile", flatPng(GREEN));
      await session.drop([files[0]]);
      await page.getByText("Cannot open tile.gltf: it needs the file tile.bin").waitFor();
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), session.button("Choose its folder").click()]);
      await chooser.setFiles(dirname(files[0]));
      await page.locator(".tab.model").waitFor();
      assert.deepEqual(await middle(session), GREEN);

      await session.drop(files.slice(0, 2));
      await page.getByText("the texture of glaze is left out: it needs the file maps/my glaze.png").waitFor();
      assert.deepEqual(await middle(session), [255, 255, 255]);
      for (const [color, dropped] of [[BLUE, files], [GREEN, [dirname(files[0])]]]) {
        writeTile("tile", flatPng(color));
        await session.drop(dropped);
        await session.button("Add to the scene").waitFor();
        assert.deepEqual(await middle(session), color);
        if (color === BLUE) await session.button("Dismiss").click();
      }

      await session.button("Add to the scene").click();
      await page.getByRole("slider", { name: "Size" }).fill("0.3");
      await session.drag(page.locator("canvas"), [0.5, 0.5], [0.8, 0.3]);
      await session.saved();
      await session.reload();
      const picture = await session.picture();
      assert.deepEqual([[0.8, 0.3], [0.5, 0.5], [0.8, 0.5]].map((at) => colorAt(picture, ...at)), [GREEN, RED, RED]);
    },

    async "an image goes where it is dropped or sent, with a thumbnail, and one too large is scaled"(session) {
      const { page } = session;
      const well = session.button("Choose an image for tint");
      await session.drop([writeFile("dim.png", flatPng([128, 255, 0]))], well);
      await page.locator("option:checked", { hasText: "dim.png" }).waitFor({ state: "attached" });
      assert.deepEqual(await middle(session), [128, 0, 0]);
      const [, thumbnail] = (await well.getAttribute("style")).match(/base64,([^")]+)/);
      assert.deepEqual(colorAt(decode(Buffer.from(thumbnail, "base64")), 0, 0), [128, 255, 0]);

      await session.drop([writeFile("<b>wide.png", flatPng([0, 255, 255], 40_000))]);
      await page.getByRole("dialog", { name: "Where should <b>wide.png go?" }).getByRole("button", { name: "In the light" }).click();
      await page.getByText(/<b>wide.png is 40000x1, and is scaled to this device's limit of \d+/).waitFor();
      assert.deepEqual(await middle(session), GREEN);

      await session.drop([writeFile("cut.png", flatPng(BLUE).subarray(0, 40))], well);
      await page.getByText("Cannot open cut.png: the image is damaged").waitFor();
      await session.saved();
      await session.reload();
      assert.deepEqual(await middle(session), GREEN);
    },
  },
  { project: floorWith(TINTED) },
);

onBothBackends(
  {
    async "a GIF and a video have the right frames, and a long one can be cancelled"(session) {
      const { page } = session;
      for (const [button, tolerance] of [["Save GIF", 1], ["Save video", 5]]) {
        await openExport(session, "Loop", [64, 48]);
        assertCounts(await play(page, await session.download(session.button(button))), tolerance);
      }
      page.on("download", () => session.problems.push("a cancelled export was saved"));
      await openExport(session, "Loop", [640, 480]);
      await page.getByLabel("Seconds").fill("60");
      await session.button("Save GIF").click();
      await page.waitForFunction(() => document.querySelector("progress").value > 0);
      await session.button("Cancel").click();
      await idle(session);
      await session.button("Step").click();
      assert.deepEqual([colorAt(await session.picture(), 0.2, 0.5), await page.locator(".notice.warning").count()], [[77, 77, 77], 0]);
    },
  },
  { project: floorWith(COUNTER) },
);

test("a PNG larger than the device's textures has no seam, and code comes as the command line writes it", async (context) => {
  const browser = await launch(WEBGL_ONLY);
  context.after(() => browser.close());
  const session = await browser.tab();
  await session.page.addInitScript(() => {
    const real = WebGL2RenderingContext.prototype.getParameter;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 2048 : real.call(this, name);
    };
  });
  const project = floorWith(screen("return linear_from_srgb(vec3f(floor(pixel.uv * picture_size()) % 251, 0) / 255) + picture_at(pixel.uv).ggg;"));
  await session.start(`?safe&backend=webgl${project}`);
  await openExport(session, "Picture", [7680, 12]);
  const { width, height, data } = decode(readFileSync(await session.download(session.button("Save PNG"))));
  assert.deepEqual([width, height], [7680, 12]);
  await session.page.getByText("This size is drawn in tiles").waitFor();
  for (let index = 0; index < width * height; index += 1) {
    const [x, y] = [index % width, Math.floor(index / width)];
    if (data[4 * index] !== x % 251 || data[4 * index + 1] !== y) assert.fail(`${x}, ${y} is ${data.subarray(4 * index, 4 * index + 2).join()}`);
  }

  await session.button("Export").click();
  await session.button("Code and meshes").click();
  const zip = await session.download(session.page.getByRole("button", { name: /^HLSL/ }));
  const glb = await session.button("Export").click().then(() => session.download(session.page.getByRole("button", { name: /^GLB/ })));
  assert.ok(zip.endsWith("floor-hlsl.zip") && readFileSync(zip).includes("floor.hlsl"));
  const folder = `${dirname(glb)}/floor-native`;
  execFileSync(SCUMBLE, ["export", `${browser.origin}/${project}`, "--to", "glb", "-o", folder]);
  assert.deepEqual(readFileSync(glb), readFileSync(`${folder}/floor.glb`));
  await session.close();
});

test("over plain http, with no WebCodecs, there is still a video", async (context) => {
  const browser = await launch(PLAIN_HTTP);
  context.after(() => browser.close());
  const session = await browser.tab();
  await session.page.goto(`${browser.origin.replace("127.0.0.1", "class.test")}/?safe${floorWith(COUNTER)}`);
  assert.equal(await session.page.evaluate(() => typeof VideoEncoder), "undefined");
  await openExport(session, "Loop", [64, 48]);
  assertCounts(await play(session.page, await session.download(session.button("Save video"))), 5);
});
