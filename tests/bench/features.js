// Each feature of the page on an input, and on one ten times as large.

import { meteredTab } from "../browser/meter.js";
import { writeFile } from "../browser/model.js";
import { GREY, floorWith, linkTo } from "../browser/projects.js";
import { WEBGL_ONLY } from "../browser/session.js";
import { COARSE } from "../browser/suite.js";
import { longTechnique, sheet, village } from "./inputs.js";
import { isAskedFor } from "./options.js";
import { inFreshBrowser, tenTimes } from "./rows.js";

const FLOOR = floorWith(GREY);
const houses = (count) => linkTo({ "scumble.toml": village(count) });
const press = async (session, ...names) => {
  for (const name of names) await session.button(name).click();
};

async function dropModel(session, path) {
  await session.drop([path]);
  await session.page.locator(".tab.model").waitFor();
}

const takeBrush = (session) => press(session, "Build", "Assets", "Rock");

async function dab(session) {
  await session.clickPicture([0.5, 0.65]);
  await session.page.getByText(/^Placed [1-9]/).waitFor();
}

async function saveFile(session) {
  await press(session, "Share");
  return session.download(session.button("Download the file"));
}

async function exportAs(session, target) {
  await press(session, "Export", "Code and meshes");
  await session.download(session.page.getByRole("button", { name: target }));
}

async function exportPicture(session, kind, fields, save) {
  await press(session, "Export", kind);
  for (const [label, value] of Object.entries(fields)) await session.page.getByLabel(label).fill(String(value));
  await session.download(session.button(save));
}

const [TRIANGLES, LINES, HOUSES] = [["triangles", 100_000], ["lines", 400], ["houses", 30]];
const exportOf = (target) => ({ size: LINES, opens: (lines) => floorWith(longTechnique(lines)), run: (session) => exportAs(session, new RegExp(`^${target}`)) });

/** The page `opens` at an address, and is given time to `prepare`. Then `run` is timed, with whatever `prepare` returned. */
const FEATURES = {
  "drop a model": { size: TRIANGLES, opens: () => FLOOR, prepare: (_, count) => sheet(count), run: dropModel },
  "paste a technique": {
    size: LINES,
    opens: () => FLOOR,
    prepare: (session, lines) => session.page.locator(".inspector .cm-content").press("ControlOrMeta+a").then(() => longTechnique(lines)),
    run: (session, text) => session.paste(text).then(() => session.page.getByRole("slider", { name: "Amount" }).waitFor()),
  },
  "export HLSL": exportOf("HLSL"),
  "export three.js": exportOf("three"),
  "export GLB": { size: TRIANGLES, opens: () => FLOOR, prepare: (session, count) => dropModel(session, sheet(count)), run: (session) => exportAs(session, /^GLB/) },
  "export a PNG": { size: ["rows", 300], opens: () => houses(30), run: (session, rows) => exportPicture(session, "Picture", { Width: 2000, Height: rows }, "Save PNG") },
  "export a GIF": { size: ["seconds", 1], opens: () => "&scene=workbench", run: (session, seconds) => exportPicture(session, "Loop", { Width: 160, Height: 120, Seconds: seconds }, "Save GIF") },
  "check a lesson's step": {
    size: ["lines", 40],
    opens: () => "&lesson=first-shader&step=dim",
    prepare: (session, lines) => session.replaceCode(`${longTechnique(lines).replace("amount:", "brightness: f32,\n    amount:")}\n${GREY.replace("Pixel)", "Pixel, p: Params)")}`),
    run: (session) => session.check(),
  },
  "paint assets": { size: HOUSES, opens: houses, prepare: takeBrush, run: dab },
  "build a house": { size: HOUSES, opens: houses, prepare: (session) => press(session, "Build"), run: (session) => press(session, "Brick") },
  undo: { size: HOUSES, opens: houses, prepare: (session) => takeBrush(session).then(() => dab(session)), run: (session) => press(session, "Undo") },
  "start Explore": { size: HOUSES, opens: houses, run: (session) => press(session, "Explore").then(() => session.page.waitForSelector(".explore[data-state=Idle]")) },
  "save a file": { size: HOUSES, opens: houses, run: saveFile },
  "open a file": {
    size: HOUSES,
    opens: () => FLOOR,
    prepare: (_, count) => writeFile(`village-${count}/scumble.toml`, village(count)),
    run: (session, path) => session.drop([path]).then(() => session.page.waitForSelector(".stack li[data-id=brush]")),
  },
  "reload a draft": { size: HOUSES, opens: houses, prepare: (session) => session.toggle("Brush strokes").then(() => session.saved()), run: (session) => session.reload() },
};

const timed = (browser, { opens, prepare, run }) => (amount) => async () => {
  const session = await (await meteredTab(browser, COARSE)).start(`?safe&backend=webgl${opens(amount)}`);
  const input = prepare ? await prepare(session, amount) : amount;
  await session.settle();
  const began = performance.now();
  await run(session, input);
  await session.settle();
  const time = performance.now() - began;
  await session.close();
  return time;
};

export async function* features() {
  for (const [name, feature] of Object.entries(FEATURES).filter(([name]) => isAskedFor(name))) {
    yield await inFreshBrowser((browser) => tenTimes(name, ...feature.size, timed(browser, feature)), undefined, WEBGL_ONLY);
  }
}
