// The three.js page that Scumble is measured against.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { during, meteredTab } from "../browser/meter.js";
import { OUTPUT, SCUMBLE } from "../browser/pictures.js";
import { serve } from "../browser/session.js";
import { OPTIONS } from "./options.js";

/** What a user of three.js does with new shader text, and with a drag. Only materials that hold a surface hook are rebuilt. */
const ACTIONS = `
window.rebuild = (number) => {
  for (const { material } of seen.children) {
    material.userData.clean ??= material.fragmentShader;
    material.fragmentShader = material.userData.clean.replace("float opacity = scumble_opacity(pixel);", \`$& if (s.position.x == \${number}) s.albedo = s.shadow_albedo;\`);
    material.needsUpdate = true;
  }
  shown = NaN;
};
window.orbit = (radians) => {
  camera.position.sub(controls.target).applyAxisAngle(camera.up, radians).add(controls.target);
  controls.update();
};`;

/** As rows name it. Today's export gains whatever Scumble's shaders do, so the targets are set against a fixed one. */
export const PEER = OPTIONS.peer ? "the fixed peer" : "today's three.js export";

/** Returns a folder that holds the peer's page for a scene. */
export function preparePeer(scene) {
  const folder = `${OUTPUT}/three-${scene}`;
  rmSync(folder, { recursive: true, force: true });
  if (OPTIONS.peer) cpSync(`${OPTIONS.peer}/${scene}`, folder, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  else execFileSync(SCUMBLE, ["export", scene, "--to", "three", "-o", folder], { stdio: "pipe" });
  symlinkSync(resolve("node_modules"), `${folder}/node_modules`, "junction");
  appendFileSync(`${folder}/main.js`, ACTIONS);
  return folder;
}

/** Gives the peer the shadow map that format 1's release has for our canvas. Returns the window with as many pixels. */
export async function fitPeer(folder, { page }) {
  const viewport = await page.locator("canvas").evaluate(({ width, height }) => ({ width, height }));
  const side = Math.min(Math.max(3 * viewport.width, 3 * viewport.height, 512), 2048);
  const scene = JSON.parse(readFileSync(`${folder}/scene.json`, "utf8"));
  scene.frame.shadow_texel = scene.frame.shadow_texel.map((metres) => (metres * scene.frame.shadow_map_size) / side);
  scene.frame.shadow_map_size = side;
  writeFileSync(`${folder}/scene.json`, JSON.stringify(scene));
  return { viewport };
}

/** Opens the peer beside our own page, at its size, for as long as `use` runs. */
export async function besidePeer(browser, ours, scene, use) {
  const folder = preparePeer(scene);
  const { server, origin } = await serve(folder);
  const three = await meteredTab(browser, await fitPeer(folder, ours));
  await three.page.goto(`${origin}/?time=0`);
  await three.page.waitForSelector("body[data-drawn]", { state: "attached" });
  return use(three).finally(() => server.close());
}

/** The milliseconds of the frame that a change brings. */
export async function timeFrame(session, change) {
  const { frames } = await during(session, () => change().then(() => session.page.waitForFunction(() => window.meter.frames.length > 0)));
  return frames[0].finished - frames[0].began;
}
