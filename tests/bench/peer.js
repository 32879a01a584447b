// The Workbench against three.js, both on WebGL2. The peer is Scumble's own export, which draws the same picture.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { choose, marker, openMetered } from "../browser/costs.js";
import { during, meteredTab } from "../browser/meter.js";
import { OUTPUT, SCUMBLE } from "../browser/pictures.js";
import { serve } from "../browser/session.js";
import { timeEdit } from "./edits.js";
import { inFreshBrowser, ratio } from "./rows.js";

/** What a user of three.js does with new shader text. Only the materials that would hold a surface hook are touched. */
const REBUILD = `
window.rebuild = (number) => {
  for (const { material } of seen.children) {
    material.userData.clean ??= material.fragmentShader;
    material.fragmentShader = material.userData.clean.replace("float opacity = scumble_opacity(pixel);", \`$& if (s.position.x == \${number}) s.albedo = s.shadow_albedo;\`);
    material.needsUpdate = true;
  }
  shown = NaN;
};`;

/** Returns its folder. */
export function exportPeer() {
  const folder = `${OUTPUT}/three`;
  rmSync(folder, { recursive: true, force: true });
  execFileSync(SCUMBLE, ["export", "workbench", "--to", "three", "-o", folder], { stdio: "pipe" });
  symlinkSync(resolve("node_modules"), `${folder}/node_modules`, "junction");
  appendFileSync(`${folder}/main.js`, REBUILD);
  return folder;
}

/** Gives the peer the shadow map that Scumble has for its canvas. Returns the window in which it draws as many pixels. */
export async function fitPeer(folder, { page }) {
  const viewport = await page.locator("canvas").evaluate(({ width, height }) => ({ width, height }));
  const side = await page.evaluate(() => window.meter.shadowMapSide);
  const scene = JSON.parse(readFileSync(`${folder}/scene.json`, "utf8"));
  scene.frame.shadow_texel = scene.frame.shadow_texel.map((metres) => (metres * scene.frame.shadow_map_size) / side);
  scene.frame.shadow_map_size = side;
  writeFileSync(`${folder}/scene.json`, JSON.stringify(scene));
  return { viewport };
}

async function timeFrame(session, change) {
  const { frames } = await during(session, () => change().then(() => session.page.waitForFunction(() => window.meter.frames.length > 0)));
  return frames[0].finished - frames[0].began;
}

export async function* peer() {
  const folder = exportPeer();
  const { server, origin } = await serve(folder);
  yield* await inFreshBrowser(async (browser) => {
    const ours = await openMetered(browser, "webgl", "workbench");
    const three = await meteredTab(browser, await fitPeer(folder, ours));
    await three.page.addInitScript(() => addEventListener("DOMContentLoaded", () => (window.meter.time = 0)));
    await three.page.goto(origin);
    await three.page.waitForSelector("body[data-drawn]", { state: "attached" });

    const step = () => timeFrame(ours, () => ours.button("Step").click().then(() => ours.settle()));
    const stepThree = () => timeFrame(three, () => three.page.evaluate(() => (window.meter.time += 200)));
    const frame = await ratio("one Workbench frame, over three.js", 0.8, step, stepThree, 15);

    await choose(ours, "brush", "Brush strokes");
    const editThree = (turn) => timeFrame(three, () => three.page.evaluate((number) => window.rebuild(number), marker(turn)));
    return [await ratio("edit to picture, workbench, over three.js", 1, (turn) => timeEdit(ours, "brush", "surface", turn), editThree), frame];
  }).finally(() => server.close());
}
