// What people are handed: an install from git, the archive of the binary, and the static site. Each runs outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { brotliDecompressSync, gunzipSync } from "node:zlib";

import { writePyramid } from "../browser/model.js";
import { decode } from "../browser/pictures.js";
import { GREY, floorWith, middle } from "../browser/projects.js";
import { PATIENCE_MS, launch } from "../browser/session.js";

const elsewhere = mkdtempSync(join(tmpdir(), "scumble-"));
after(() => rmSync(elsewhere, { recursive: true }));

const run = (program, ...words) => execFileSync(program, words, { stdio: ["ignore", "inherit", "inherit"] });

function assertWorks(binary) {
  const use = (...words) => execFileSync(binary, words, { cwd: mkdtempSync(join(elsewhere, "use-")), encoding: "utf8" });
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

/** The smallest QR code has 11 lines. Each can match in only one way, so that half a code fails at once. */
const QR_CODE = /(^[^█▀▄\n]*[█▀▄].*\n){11}/m;

/** Starts `scumble serve`, and fails unless it says what is `expected`. Its words may come in any number of pieces. */
async function serve(context, expected, ...options) {
  const server = spawn(scumble, ["serve", "--port", "0", ...options], { cwd: elsewhere });
  context.after(() => server.kill());
  let said = "";
  server.stderr.setEncoding("utf8").on("data", (piece) => (said += piece));
  const signal = AbortSignal.timeout(PATIENCE_MS);
  while (!expected.test(said)) await once(server.stderr, "data", { signal }).catch(() => assert.fail(`${expected} is not in: ${said}`));
  return said.match(/http:\/\/127\.0\.0\.1:\d+\//)[0];
}

/** As it comes over the wire, with the path sent just as it is given. */
async function request(served, path, headers = {}) {
  const [response] = await once(get(served, { path, headers, agent: false }), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

function installFromGit() {
  // The checkout's own build folder spares compiling every dependency again. But cargo would take the checkout's
  // builds of our crates for the commit's, so those are forgotten, and get a profile of their own.
  for (const name of readdirSync("target/debug/.fingerprint").filter((name) => name.startsWith("scumble"))) {
    rmSync(join("target/debug/.fingerprint", name), { recursive: true });
  }
  const ours = readdirSync("crates").filter((name) => !["xtask", "binder", "splitter"].includes(name)).map((name) => (name === "cli" ? "scumble" : `scumble-${name}`));
  const profile = ours.flatMap((name) => ["--config", `profile.dev.package.${name}.opt-level=0`]);
  const words = ["install", "--git", pathToFileURL(resolve(".")).href, "scumble", "--locked", "--debug", ...profile, "--target-dir", "target", "--root", elsewhere];
  return once(spawn("cargo", words, { stdio: ["ignore", "inherit", "inherit"] }), "exit");
}

const host = join(elsewhere, "host");
let scumble, installing;
before(() => {
  run("cargo", "xtask", "package", "--debug");
  mkdirSync(join(host, "some", "where"), { recursive: true });
  for (const archive of readdirSync("target/package")) {
    run("tar", "-xzf", resolve("target/package", archive), "-C", archive.includes("site") ? join(host, "some", "where") : elsewhere);
  }
  scumble = join(elsewhere, readdirSync(elsewhere).find((name) => name.startsWith("scumble-")), "scumble");
  // It compiles while the other tests run.
  installing = installFromGit();
});

test("the archive's binary works and serves its page, and the site works from a sub-path", async (context) => {
  assertWorks(scumble);
  const [served, browser] = [await serve(context, /add --host/), await launch([], host)];
  context.after(() => browser.close());
  await assertPageWorks(browser, served);
  await assertPageWorks(browser, `${browser.origin}/some/where/`);
});

test("fifty clients fetch the whole site at once, compressed, and nothing twice", async (context) => {
  const served = await serve(context, QR_CODE, "--host", "127.0.0.1");
  const names = readdirSync("target/site", { recursive: true }).filter((name) => statSync(`target/site/${name}`).isFile());
  const files = names.map((name) => [name, readFileSync(`target/site/${name}`)]);
  // A body that has been unpacked and compared once need only come the same again.
  const proven = new Map();
  const fetchFile = async ([name, bytes]) => {
    const { status, headers, body } = await request(served, `/${name}`, { "accept-encoding": "gzip" });
    const isRight = proven.get(name)?.equals(body) || bytes.equals(headers["content-encoding"] === "gzip" ? gunzipSync(body) : body);
    assert.ok(status === 200 && isRight, name);
    proven.set(name, body);
    if (name.endsWith(".wasm")) {
      assert.ok(body.length < bytes.length / 2 && headers["cache-control"].includes("immutable"));
      assert.equal(headers["content-type"], "application/wasm");
    }
    assert.equal((await request(served, `/${name}`, { "if-none-match": headers.etag })).status, 304);
  };
  await Promise.all(Array.from({ length: 50 }, () => Promise.all(files.map(fetchFile))));
  // Brotli is made in the background, and gzip stands in until then.
  const [name, bytes] = files.find(([name]) => name.endsWith("_bg.wasm"));
  const fetchWasm = (codings) => request(served, `/${name}`, { "accept-encoding": codings });
  while ((await fetchWasm("gzip, br")).headers["content-encoding"] === "gzip") await new Promise((resolve) => setTimeout(resolve, 200));
  const [brotli, gzip] = [await fetchWasm("gzip, br"), await fetchWasm("gzip, br;q=0")];
  assert.ok(bytes.equals(brotliDecompressSync(brotli.body)) && brotli.body.length < 0.9 * gzip.body.length);
  const { headers, body } = await request(served, "/?lesson=wobble");
  assert.ok(headers["cache-control"] === "no-cache" && body.equals(readFileSync("target/site/index.html")));
});

test("a teacher's lessons are served as they are now, and nothing that lies beside them", async (context) => {
  const term = join(elsewhere, "term");
  run(scumble, "lesson", "new", join(term, "glaze"));
  writeFileSync(join(term, "marks.txt"), "private");
  symlinkSync(join(term, "marks.txt"), join(term, "glaze", "linked.txt"));
  const served = await serve(context, /add --host/, "--lessons", term);
  writeFileSync(join(term, "glaze", "later.md"), "# Later");
  const zip = (await request(served, "/lessons.zip")).body.toString("latin1");
  assert.ok(["glaze/later.md", "wobble/lesson.toml"].every((name) => zip.includes(name)) && !/marks|linked/.test(zip));
  for (const path of ["/marks.txt", "/term/marks.txt", "/../term/marks.txt", "/..%2fterm%2fmarks.txt", "/lessons.zip/../marks.txt"]) {
    assert.equal((await request(served, path)).status, 404, path);
  }
});

test("the binary alone asks for the same features as the whole workspace, so nothing is compiled twice", () => {
  const crates = (...choice) => {
    const tree = execFileSync("cargo", ["tree", ...choice, "--locked", "--prefix=none", "--format={p} [{f}]"], { encoding: "utf8" });
    return new Set(tree.replaceAll(" (*)", "").split("\n"));
  };
  const [shared, own] = [crates("--workspace", "--edges=normal,dev,no-proc-macro"), crates("--package=scumble", "--edges=normal,no-proc-macro")];
  assert.ok(own.size > 100);
  assert.deepEqual([...own].filter((line) => !shared.has(line)), [], "name their other features in crates/cli/Cargo.toml");
});

test("an install from a git URL works from any folder, and says how to get the page", async () => {
  assert.deepEqual(await installing, [0, null]);
  const installed = join(elsewhere, "bin", "scumble");
  assertWorks(installed);
  const { status, stderr } = spawnSync(installed, ["serve"], { encoding: "utf8" });
  assert.ok(status === 1 && stderr.includes("cargo xtask package"), stderr);
});
