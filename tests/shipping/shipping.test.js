// What people are handed: an install from git, the archive of the binary, and the static site. Each runs outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { writePyramid } from "../browser/model.js";
import { decode } from "../browser/pictures.js";
import { GREY, floorWith, middle } from "../browser/projects.js";
import { launch } from "../browser/session.js";

const elsewhere = mkdtempSync(join(tmpdir(), "scumble-"));
after(() => rmSync(elsewhere, { recursive: true }));

const run = (program, ...words) => execFileSync(program, words, { stdio: ["ignore", "inherit", "inherit"] });

function assertWorks(scumble) {
  const use = (...words) => execFileSync(scumble, words, { cwd: mkdtempSync(join(elsewhere, "use-")), encoding: "utf8" });
  assert.deepEqual(JSON.parse(use("list", "--json")).scenes.map(({ id }) => id).sort(), readdirSync("static/scenes"));
  use("render", "workbench", "--size", "48x32", "-o", join(elsewhere, "bench.png"));
  assert.ok(new Set(decode(readFileSync(join(elsewhere, "bench.png"))).data).size > 100);
  assert.match(use("export", "workbench", "--to", "three", "-o", "page"), /index\.html/);
}

async function assertPageWorks(browser, address) {
  const session = await browser.tab();
  await session.page.goto(`${address}?safe&backend=webgl${floorWith(GREY)}`);
  await session.page.waitForSelector("body[data-backend]");
  assert.deepEqual(await middle(session), [188, 188, 188]);
  // The worker and the video encoder are fetched later, by addresses of their own.
  await session.drop([writePyramid("shipped.glb")]);
  await session.page.locator(".tab.model").waitFor();
  await session.button("Export").click();
  await session.button("Loop").click();
  await session.download(session.button("Save video"));
  assert.deepEqual(session.problems.filter((problem) => !problem.startsWith(`fetched ${address}`)), []);
}

test("the archive's binary works and serves its page, and the site works from a sub-path", async (context) => {
  run("cargo", "xtask", "package", "--debug");
  const host = join(elsewhere, "host");
  mkdirSync(join(host, "some", "where"), { recursive: true });
  for (const archive of readdirSync("target/package")) {
    run("tar", "-xzf", resolve("target/package", archive), "-C", archive.includes("site") ? join(host, "some", "where") : elsewhere);
  }
  const scumble = join(elsewhere, readdirSync(elsewhere).find((name) => name.startsWith("scumble-")), "scumble");
  assertWorks(scumble);

  const [server, browser] = [spawn(scumble, ["serve", "--port", "0"], { cwd: elsewhere }), await launch([], host)];
  context.after(() => Promise.all([server.kill(), browser.close()]));
  let said = "";
  while (!said.includes("\n")) said += (await once(server.stderr, "data"))[0];
  const [served] = said.match(/http:\/\/127\.0\.0\.1:\d+\//);
  await assertPageWorks(browser, served);
  await assertPageWorks(browser, `${browser.origin}/some/where/`);
  assert.equal((await fetch(`${served}..%2f..%2fCargo.toml`)).status, 404);
});

test("an install from a git URL works from any folder, and says how to get the page", () => {
  // The checkout's own build folder spares compiling every dependency again. But cargo would take the checkout's
  // builds of our crates for the commit's, so those are forgotten, and get a profile of their own.
  for (const name of readdirSync("target/debug/.fingerprint").filter((name) => name.startsWith("scumble"))) {
    rmSync(join("target/debug/.fingerprint", name), { recursive: true });
  }
  const ours = readdirSync("crates").filter((name) => name !== "xtask").map((name) => (name === "cli" ? "scumble" : `scumble-${name}`));
  const profile = ours.flatMap((name) => ["--config", `profile.dev.package.${name}.opt-level=0`]);
  run("cargo", "install", "--git", pathToFileURL(resolve(".")).href, "scumble", "--locked", "--debug", ...profile, "--target-dir", "target", "--root", elsewhere);
  const scumble = join(elsewhere, "bin", "scumble");
  assertWorks(scumble);
  const { status, stderr } = spawnSync(scumble, ["serve"], { encoding: "utf8" });
  assert.ok(status === 1 && stderr.includes("cargo xtask package"), stderr);
});
