// What `scumble export` writes, run and checked by other people's programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, test } from "node:test";
import validator from "gltf-validator";

import { writeFile, writeTile } from "./model.js";
import { OUTPUT, SCUMBLE, assertAgrees, compareRenderers, decode, difference, flatPng, keep, renderNatively } from "./pictures.js";
import { WEBGL_ONLY, launch } from "./session.js";

let browser;
before(async () => (browser = await launch(WEBGL_ONLY, OUTPUT)));
after(() => browser.close());

function exported(name, source, target, ...options) {
  const folder = `${OUTPUT}/${name}`;
  rmSync(folder, { recursive: true, force: true });
  execFileSync(SCUMBLE, ["export", source, "--to", target, "-o", folder, ...options], { stdio: "pipe" });
  return folder;
}

async function assertValid(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  assert.deepEqual(issues.messages.filter(({ severity }) => severity <= 1), [], path);
}

test("each scene's GLB, and one with a textured prop, passes Khronos's validator", async () => {
  for (const scene of ["lagoon", "grove", "paper-rooms", "hillside"]) await assertValid(`${exported("glb", scene, "glb", "--only", "none")}/${scene.replace("-", "_")}.glb`);
  const [tile] = writeTile("prop", flatPng([0, 255, 0]));
  await assertValid(`${exported("glb", "workbench", "glb", "--prop", tile)}/workbench.glb`);
});

/** What a scene's three.js page draws at 0.4 s. */
async function drawnByThree(scene, ...options) {
  const folder = exported(`three-${scene}`, scene, "three", ...options);
  await assertValid(`${folder}/scene.glb`);
  const wanted = JSON.parse(readFileSync(`${folder}/package.json`)).dependencies.three;
  assert.equal(wanted, JSON.parse(readFileSync("node_modules/three/package.json")).version);
  symlinkSync(resolve("node_modules"), `${folder}/node_modules`);

  const session = await browser.tab({ viewport: { width: 720, height: 540 } });
  await session.visit(`three-${scene}/?time=0.4`);
  await session.page.waitForSelector("body[data-drawn]", { state: "attached" });
  const picture = decode(await session.page.screenshot());
  await session.close();
  return picture;
}

test("the three.js page of the Paper rooms has their lamps, palettes and folds", async (context) => {
  const options = ["--only", "fold,palettes,paper,lighting_models,lanterns"];
  const picture = await drawnByThree("paper-rooms", ...options);
  assertAgrees(context, "three.js rooms", picture, renderNatively(picture, "paper-rooms", "--time", "0.4", ...options));
});

test("the three.js page of the Workbench matches Scumble's picture, and no other moment's", async (context) => {
  const picture = await drawnByThree("workbench");
  assertAgrees(context, "three.js", picture, renderNatively(picture, "workbench", "--time", "0.4"));
  assert.ok(!compareRenderers(picture, renderNatively(picture, "workbench", "--time", "0.6")).agrees);
});

/** Draws a fragment shader over a canvas with bare WebGL2, with one texture. */
async function draw(fragment, texture, side) {
  const session = await browser.tab();
  const url = await session.page.evaluate(async ([fragment, texture, side]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const gl = canvas.getContext("webgl2", { antialias: false });
    const [program, vertex] = [gl.createProgram(), "#version 300 es\nvoid main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); }"];
    for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, await createImageBitmap(new Blob([new Uint8Array(texture)])));
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return canvas.toDataURL();
  }, [fragment, [...texture], side]);
  await session.close();
  return decode(Buffer.from(url.split(",")[1], "base64"));
}

test("every construct of WGSL gives the same picture as GLSL, and as HLSL", async () => {
  const [side, empty] = [64, writeFile("empty/scumble.toml", "version = 1")];
  const options = ["--add", "tests/fixtures/every-construct.wgsl"];
  const native = renderNatively({ width: side, height: side }, empty, ...options);
  const [glsl, hlsl] = ["glsl", "hlsl"].map((target) => exported(target, empty, target, ...options));
  const texture = readFileSync(`${glsl}/textures/simplex.png`);
  const encoded = "c = clamp(c, 0.0, 1.0); c = MIX(c * 12.92, 1.055 * pow(c, 0.0 * c + 1.0 / 2.4) - 0.055, step(0.0031308, c));";

  const fromGlsl = `${readFileSync(`${glsl}/scumble.frag.glsl`)}
    out vec4 result;
    void main() {
      vec3 c = every_construct_screen(Pixel(vec3(0), vec2(gl_FragCoord.x, ${side}.0 - gl_FragCoord.y) / ${side}.0), look_tuned().every_construct);
      ${encoded.replace("MIX", "mix")} result = vec4(c, 1);
    }`;
  // Direct3D counts rows from the top, so this one is drawn upside down.
  const entry = writeFile("hlsl/main.hlsl", `#include "scumble.hlsl"
    float4 main(float4 at : SV_Position) : SV_Target {
      Pixel pixel = { (float3)0, at.xy / ${side} };
      float3 c = every_construct_screen(pixel, look_tuned().every_construct);
      ${encoded.replace("MIX", "lerp")} return float4(c, 1);
    }`);
  execFileSync("glslangValidator", ["-D", "-V", "-S", "frag", "-e", "main", "-o", `${hlsl}/main.spv`, entry]);
  const fromHlsl = String(execFileSync("spirv-cross", [`${hlsl}/main.spv`, "--es", "--version", "300"]));

  const [direct, turned] = [await draw(fromGlsl, texture, side), await draw(fromHlsl, texture, side)];
  const rows = Array.from({ length: side }, (_, row) => turned.data.subarray(4 * side * row, 4 * side * (row + 1)));
  turned.data = Buffer.concat(rows.reverse());
  for (const [name, picture] of [["glsl", direct], ["hlsl", turned]]) {
    const { mean, changed } = difference(picture, native);
    if (mean > 0.3 || changed > 0) assert.fail(`${name}: mean ${mean}, ${changed} changed; ${keep(name, picture, native)}`);
  }
});
