// Random programs must give what WGSL's rules say: natively, on the page in WebGL2, and exported as GLSL and as HLSL.
// And no mangled text may crash the command line.
//
// ORACLE_SEED chooses other programs, and ORACLE_PROGRAMS says how many. ORACLE_TARGETS keeps to some targets, with
// commas between their names. Every failure is written to failures.txt in this file's output folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { test } from "node:test";

import { writeFile } from "./model.js";
import { OUTPUT, SCUMBLE, colorAt, decode } from "./pictures.js";
import { INPUTS, ROWS, Random, generate, resultsIn, techniqueOf } from "./programs.js";
import { GREY, floorWith } from "./projects.js";
import { WEBGL_ONLY, launch } from "./session.js";
import { COARSE } from "./suite.js";

const { ORACLE_SEED = "1", ORACLE_PROGRAMS = "128", ORACLE_TARGETS = "native,glsl,hlsl,page" } = process.env;
assert.match(ORACLE_PROGRAMS, /^[1-9]\d*$/, "ORACLE_PROGRAMS is a whole number above 0");

/** As many techniques as a stack holds. */
const BATCH = 32;
/** The side of a cell in pixels. Software renderers work in blocks, and get some loops wrong when a block's pixels part ways. */
const CELL = 4;
const HEIGHT = CELL * ROWS;
const EMPTY = writeFile("empty/scumble.toml", "version = 1");

/** A target would not take a program. Any other error is the test's own. */
class Refusal extends Error {}

const batches = (items, size) => Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));
const added = (files) => files.flatMap((file) => ["--add", file]);

function spawn(command, words) {
  const { error, ...result } = spawnSync(command, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (error) throw error;
  return result;
}

function succeed(command, ...words) {
  const { status, signal, stdout, stderr } = spawn(command, words);
  if (status !== 0) throw new Refusal(`${command} ended with ${status ?? signal}\n${stderr}${stdout}`);
  return { stdout, stderr };
}

const resultsOf = (programs, picture) => resultsIn(programs.length, (u, v) => colorAt(picture, u, v));

function runNatively(programs) {
  const file = writeFile("packed.wgsl", techniqueOf(programs));
  succeed(SCUMBLE, "render", EMPTY, "--add", file, "--size", `${CELL * programs.length}x${HEIGHT}`, "-o", `${OUTPUT}/native.png`);
  return resultsOf(programs, decode(readFileSync(`${OUTPUT}/native.png`)));
}

async function runOnPage(programs, session) {
  const title = `${programs[0].name} and ${programs.length - 1} more`;
  const file = writeFile("mine.wgsl", `//! ${title}\n${techniqueOf(programs)}`);
  // The page keeps the old title of a file that does not pass.
  succeed(SCUMBLE, "check", file);
  await session.drop([file]);
  await session.page.locator(".stack li[data-id=mine] .name", { hasText: title }).waitFor();
  const picture = await session.picture();
  const status = await session.page.locator(".status").textContent();
  const problems = session.problems.splice(0);
  if (status !== "Live" || problems.length > 0) throw new Refusal([status, ...(await session.page.locator(".finding").allTextContents()), ...problems].join("\n"));
  return resultsOf(programs, picture);
}

/** Draws a fragment shader with bare WebGL2. Rows are counted from the bottom, as the shader counts them. */
async function draw(session, fragment, width) {
  const { log, data } = await session.page.evaluate(([fragment, width, height]) => {
    const gl = (window.gl ??= new OffscreenCanvas(256, 64).getContext("webgl2", { antialias: false }));
    const program = gl.createProgram();
    const vertex = "#version 300 es\nvoid main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); }";
    for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return { log: gl.getShaderInfoLog(shader) };
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return { log: gl.getProgramInfoLog(program) };
    gl.useProgram(program);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const data = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { data: [...data] };
  }, [fragment, width, HEIGHT]);
  if (!data) throw new Refusal(log);
  return { width, height: HEIGHT, data: Uint8Array.from(data) };
}

/** Each gives a fragment shader for WebGL2, from an export's folder and the statements that choose a column's colour. */
const FRAGMENTS = {
  glsl: (folder, choice) => `${readFileSync(`${folder}/scumble.frag.glsl`)}
    out vec4 oracle_color;
    void main() {
      int column = int(gl_FragCoord.x) / ${CELL};
      Pixel pixel = Pixel(vec3(0), vec2(0.5, gl_FragCoord.y / ${HEIGHT}.0));
      vec3 color = vec3(0);
      ${choice}
      oracle_color = vec4(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 1);
    }`,
  hlsl(folder, choice) {
    const entry = writeFile("hlsl/main.hlsl", `#include "scumble.hlsl"
      float4 main(float4 at : SV_Position) : SV_Target {
        int column = int(at.x) / ${CELL};
        Pixel pixel = { (float3)0, float2(0.5, at.y / ${HEIGHT}) };
        float3 color = 0;
        ${choice}
        return float4(1.055 * pow(color, 1.0 / 2.4) - 0.055, 1);
      }`);
    // Once calls are inlined, SPIRV-Cross may move the read of a global into a loop that changes it. So nothing is optimised.
    succeed("glslangValidator", "-D", "-V", "-Od", "-S", "frag", "-e", "main", "-o", `${folder}/main.spv`, entry);
    const { stdout } = succeed("spirv-cross", `${folder}/main.spv`, "--es", "--version", "300");
    // SPIRV-Cross leaves its tables of constants at the default precision, which Mesa takes as 16 bits.
    return stdout.replace("precision mediump float;", "precision highp float;");
  },
};

/** An export declines whole files, so each program has its own. One that is declined gives its notice. */
async function runExported(language, programs, session) {
  const folder = `${OUTPUT}/${language}`;
  rmSync(folder, { recursive: true, force: true });
  const id = (program) => program.name.replace("program", "file");
  const files = programs.map((program) => writeFile(`programs/${id(program)}.wgsl`, techniqueOf([program])));
  const said = succeed(SCUMBLE, "export", EMPTY, "--to", language, "-o", folder, ...added(files));
  const lines = (said.stdout + said.stderr).split("\n");
  const notices = programs.map((program) => lines.find((line) => new RegExp(`\\b${id(program)}\\b`, "i").test(line) && line.includes("WGSL")));
  if (notices.every(Boolean)) return notices.map((notice) => ({ notice }));
  const choice = programs.map((program, column) => (notices[column] ? "" : `if (column == ${column}) color = ${id(program)}_screen(pixel);`));
  const picture = await draw(session, FRAGMENTS[language](folder, choice.join("\n")), CELL * programs.length);
  return resultsOf(programs, picture).map((results, column) => (notices[column] ? { notice: notices[column] } : results));
}

/** Halves a batch that is refused, until the refusal is one program's. */
async function outcomesOf(run, programs) {
  try {
    return await run(programs);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (programs.length === 1) return [{ refusal: error.message }];
    const [first, second] = batches(programs, Math.ceil(programs.length / 2));
    const outcomes = [...(await outcomesOf(run, first)), ...(await outcomesOf(run, second))];
    return outcomes.some((outcome) => outcome.refusal) ? outcomes : outcomes.with(0, { refusal: `only with the next ${programs.length - 1}: ${error.message}` });
  }
}

function reportOf({ target, program, outcome }) {
  const wrong = (input, index) => (outcome[index] === program.expected[index] ? [] : `for ${JSON.stringify(input)} gives ${outcome[index]}, not ${program.expected[index]}`);
  return `${target}, seed ${ORACLE_SEED}: ${program.name} ${outcome.refusal ? `is refused: ${outcome.refusal.slice(0, 800)}` : INPUTS.flatMap(wrong).join("; ")}\n${program.text}\n`;
}

test("random programs give what WGSL's rules say, on every target", async (context) => {
  const browser = await launch(WEBGL_ONLY);
  context.after(() => browser.close());
  const blank = await browser.tab();
  let page;
  const targets = {
    native: runNatively,
    glsl: (programs) => runExported("glsl", programs, blank),
    hlsl: (programs) => runExported("hlsl", programs, blank),
    page: async (programs) => runOnPage(programs, (page ??= await browser.open("webgl", { ...COARSE, project: floorWith(GREY) }))),
  };
  const programs = Array.from({ length: Number(ORACLE_PROGRAMS) }, (_, id) => generate(ORACLE_SEED, id));
  const failures = [];
  for (const target of ORACLE_TARGETS.split(",")) {
    assert.ok(target in targets, `there is no target "${target}", only ${Object.keys(targets).join(", ")}`);
    const began = Date.now();
    const notices = [];
    for (const batch of batches(programs, BATCH)) {
      for (const [index, outcome] of (await outcomesOf(targets[target], batch)).entries()) {
        if (outcome.notice) notices.push(outcome.notice);
        else if (String(outcome) !== String(batch[index].expected)) failures.push({ target, program: batch[index], outcome });
      }
      failures.sort((a, b) => a.program.text.length - b.program.text.length);
      writeFile("failures.txt", failures.map(reportOf).join("\n"));
    }
    writeFile(`declined-${target}.txt`, notices.join("\n"));
    const wrong = failures.filter((failure) => failure.target === target).length;
    context.diagnostic(`${target}: ${programs.length} programs in ${Date.now() - began} ms, ${wrong} wrong, ${notices.length} declined`);
    assert.ok(notices.length <= 4 + programs.length / 4, `${target} declines too many programs to be tested: see ${OUTPUT}/declined-${target}.txt`);
  }
  if (failures.length > 0) assert.fail(`${failures.length} failures, all in ${OUTPUT}/failures.txt. The smallest:\n${reportOf(failures[0])}`);
});

/** Drops, swaps or doubles a token or two, outside comments. */
function mangled(text, random) {
  const tokens = text.match(/\s*(\/\/.*\n|[\p{L}\p{N}_]+(\.\d+)?|->|[-+*/%&|^<>=!]{2}|\S)/gu);
  const places = [...tokens.keys()].filter((index) => !tokens[index].includes("//"));
  const kindOf = (index) => [/\d/, /\w/, /[-+*/%&|^<>]/].findIndex((kind) => kind.test(tokens[index].trim()[0]));
  for (let count = 1 + random.below(2); count > 0; count -= 1) {
    const at = random.pick(places);
    // A swap of two of a kind often leaves valid code, which goes further.
    const other = random.pick(places.filter((index) => kindOf(index) === kindOf(at)));
    const way = random.below(4);
    if (way === 0) tokens[at] = " ";
    else if (way === 1) tokens[at] += ` ${tokens[at]}`;
    else [tokens[at], tokens[other]] = [` ${tokens[other]}`, ` ${tokens[at]}`];
  }
  return tokens.join("");
}

/** Runs a command on some files, and fails if it panics or is killed. An error stops it early, so `isThorough` then halves them. */
function survive(wordsFor, files, isThorough) {
  const { status, signal, stderr } = spawn(SCUMBLE, wordsFor(files));
  const hasCrashed = status === 101 || signal !== null;
  if (files.length > 1 && (hasCrashed || (isThorough && status !== 0))) {
    for (const half of batches(files, Math.ceil(files.length / 2))) survive(wordsFor, half, isThorough);
  }
  assert.ok(!hasCrashed, `seed ${ORACLE_SEED}: scumble ${wordsFor(files).join(" ")} ended with ${status ?? signal}\n${stderr.slice(-2000)}`);
  return stderr;
}

test("no mangled technique crashes the checker, the renderer or an export", (context) => {
  const random = new Random(ORACLE_SEED);
  const paths = ["techniques", "starters"].flatMap((folder) => readdirSync(`shaders/${folder}`).map((name) => `shaders/${folder}/${name}`));
  const written = [...paths, "tests/fixtures/every-construct.wgsl"].map((path) => readFileSync(path, "utf8"));
  const files = Array.from({ length: 3 * Number(ORACLE_PROGRAMS) }, (_, id) => {
    const text = random.oneIn(2) ? random.pick(written) : techniqueOf([generate(ORACLE_SEED, id)]);
    return writeFile(`mangled/mangled${id}.wgsl`, mangled(text, random));
  });
  const said = batches(files, 128).flatMap((batch) => survive((files) => ["check", ...files], batch, false).split("\n"));
  const valid = files.filter((file) => !said.some((line) => line.includes(`${file}:`) && line.includes("error")));
  context.diagnostic(`${valid.length} of ${files.length} pass the check`);
  assert.ok(valid.length < files.length);

  const floor = writeFile("floor/scumble.toml", 'version = 1\nmaterials.lino = { light = "#ff0000" }\nobjects = [{ name = "floor", material = "lino", parts = [{ shape.plane.size = 1 }] }]');
  for (const batch of batches(valid, 8)) {
    survive((files) => ["render", floor, ...added(files), "--size", "8x8", "-o", `${OUTPUT}/mangled.png`], batch, true);
    for (const language of ["glsl", "hlsl"]) {
      rmSync(`${OUTPUT}/mangled-export`, { recursive: true, force: true });
      survive((files) => ["export", floor, ...added(files), "--to", language, "-o", `${OUTPUT}/mangled-export`], batch, true);
    }
  }
});
