// Every panel, bar and dialog of the page, and how the monkey gets there.
//
// `root` is the panel's selector. If nothing matches `needs`, the monkey first opens its own project afresh.
// After `open` it runs `script`, for what chance would seldom do, and then works `pokes` random controls that are not `spared`.
// Last comes `leave`, which puts back what would hinder the other panels.

import { CONTROLS, LESSON, PROBED, YARD, newImage } from "./monkey-project.js";

const SOME_POLYGON = ".build select[aria-label=Polygon]:has(option + option)";

const pressing = (...targets) => async (monkey) => {
  for (const target of targets) await monkey.press(target);
};
const tool = (name) => `.tools button:text-is('${name}')`;
const dialog = (name, button = name) => ({ root: `dialog[open][aria-label='${name}']`, open: pressing(button) });
const usePicture = (monkey) => monkey.poke(".picture", ":not(.surface)");

function buildTab(name, script) {
  return {
    root: `.build:has(header [aria-pressed=true]:text-is('${name}'))`,
    async open(monkey) {
      await monkey.press(tool("Build"));
      await monkey.press(`.build header button:text-is('${name}')`);
    },
    script,
    // The tiles would crowd out the rest, so the scripts press those.
    spared: ".build > header *, .tile",
    pokes: 5,
  };
}

async function choosePolygon(monkey) {
  const menu = monkey.page.getByLabel("Polygon", { exact: true });
  await monkey.step("choose the first polygon", () => menu.selectOption({ index: 1 }));
}

export const PANELS = {
  stack: { root: ".stack", spared: ".presets *, .add, footer *", pokes: 4 },
  picker: {
    ...dialog("Add a technique", "+ Add a technique"),
    async script(monkey) {
      const words = monkey.random.pick(["vignette", "screen", "luminance"]);
      await monkey.step(`search for ${words}`, () => monkey.page.getByRole("searchbox").fill(words));
    },
  },
  presets: {
    root: ".presets",
    async script(monkey) {
      await monkey.press("Save as a preset");
      await monkey.enter("Name", monkey.random.pick(["Dawn", "Dusk"]));
    },
  },
  inspector: { root: ".inspector", spared: ".controls *, .cm-content" },
  controls: {
    root: ".controls",
    open: (monkey) => monkey.write(CONTROLS),
    pokes: 6,
  },
  "write values": {
    root: ".inspector",
    async script(monkey) {
      await monkey.write(CONTROLS);
      if (await monkey.shows(".scope.narrowed")) await monkey.step("set all materials", () => monkey.page.getByLabel("Set for").selectOption(""));
      await monkey.enter("Level value", `0.${101 + monkey.random.below(398)}`);
      await monkey.press("Write values to source");
      await monkey.page.getByText("The values are now the defaults").waitFor();
      await monkey.enter("Lift value", `0.${501 + monkey.random.below(398)}`);
      await monkey.press("Reset Lift");
    },
    pokes: 0,
  },
  editor: { root: ".inspector :is(.code, .errors)" },
  "full source": { root: "dialog[open].linked", open: pressing("Full source"), script: pressing("dialog[open] .cm-line"), pokes: 0 },
  probe: {
    root: ".bar[aria-label=Probe]",
    async open(monkey) {
      await monkey.write(PROBED);
      await monkey.pressIfShown(".stack .selected [role=switch]:not(:checked)");
      await monkey.step("point at a variable", () => monkey.page.locator(".inspector > .code .cm-line >> nth=1").hover({ position: { x: 120, y: 8 } }));
      await monkey.press("Probe");
    },
  },
  compare: { root: ".bar[aria-label='Compare with'], .picture:has(.wipe)", open: pressing("Compare"), spared: ".surface, .tools *, .bar:not([aria-label='Compare with']) *" },
  "one by one": { root: ".bar[aria-label='One by one']", open: pressing("One by one") },
  picture: {
    root: ".tools",
    async script(monkey) {
      await monkey.poke(".tools", "select, [title^=Walk], [title^='Paint assets']");
      await usePicture(monkey);
    },
    pokes: 1,
  },
  material: {
    root: ".bar.material",
    async open(monkey) {
      await monkey.pressIfShown(".tools [aria-label=Inspect][aria-pressed=false]");
      const pick = () => monkey.step("press Enter on the picture", () => monkey.page.locator(".surface").press("Enter"));
      await pick();
      // The camera may have been turned to the sky.
      if (await monkey.shows(".bar.material")) return;
      await monkey.drop(YARD);
      await monkey.pressIfShown(".tools [aria-label=Inspect][aria-pressed=false]");
      await pick();
    },
  },
  brush: {
    root: ".brush-bar",
    async open(monkey) {
      if (!(await monkey.shows(tool("Paint")))) await monkey.step("add Restoration", () => monkey.session.add(/^Restoration/));
      await monkey.press(tool("Paint"));
    },
    async script(monkey) {
      await usePicture(monkey);
      await monkey.press(".brush-bar summary");
    },
  },
  "image slots": { root: "dialog[open][aria-label^='Where should']", open: (monkey) => monkey.drop(newImage()) },
  props: {
    root: ".bar.prop",
    async open(monkey) {
      if (await monkey.shows(tool("Move"))) return monkey.press(tool("Move"));
      // That leaves only Try your model.
      await monkey.poke(".top-bar", ":not(.primary)");
      await monkey.press("Add it to the scene");
    },
    script: usePicture,
  },
  "time bar": { root: ".time-bar", spared: "[aria-label=Performance]" },
  performance: {
    ...dialog("Performance"),
    async script(monkey) {
      await monkey.press("Measure");
      await monkey.page.locator(".timings").waitFor();
    },
    // Whether this says Measure or Stop depends on the machine's speed.
    spared: ".primary",
    pokes: 1,
  },
  shortcuts: {
    ...dialog("Shortcuts and display"),
    async leave(monkey) {
      if (await monkey.shows(".presenting")) await pressing("Shortcuts and display", "dialog[open] label:has-text('Presenter mode')")(monkey);
    },
  },
  drafts: {
    ...dialog("Drafts"),
    async open(monkey) {
      if (!(await monkey.shows(".saving:not([data-state=nothing])"))) await monkey.press(".stack [role=switch]");
      await monkey.session.saved();
      await monkey.drop(YARD);
      await monkey.session.saved();
      // A file that goes makes a version for the history.
      await pressing(".inspector [aria-label=Remove]", "Drafts")(monkey);
    },
    async script(monkey, turn) {
      await monkey.enter("Name of this project", monkey.random.pick(["Mine", "Été <b>", "a/b"]));
      await pressing("Download this draft", "Delete this draft", "History")(monkey);
      if (turn === 2) await pressing(".version", "Drafts")(monkey);
    },
  },
  share: dialog("Share"),
  export: {
    ...dialog("Export"),
    async script(monkey, turn) {
      await monkey.press("Code and meshes");
      await monkey.poke("dialog[open]", ".options *");
      await pressing("Export", turn === 1 ? "Picture" : "dialog[open] .options button:text-is('Loop')")(monkey);
      for (const side of ["Width", "Height"]) await monkey.step(`make the ${side} 32`, () => monkey.page.getByLabel(side, { exact: true }).fill("32"));
      await pressing("dialog[open] .primary", "Export")(monkey);
    },
    // At the sizes that chance picks, saving would take minutes.
    spared: ".actions button",
  },
  "lesson list": {
    ...dialog("Lessons"),
    needs: ".page",
    async open(monkey) {
      await monkey.drop(LESSON);
      await monkey.press("Lessons");
    },
    async script(monkey) {
      await monkey.enter("Your name", "Ada");
      await pressing("Close", "Lessons", "Remove Ramp")(monkey);
      await monkey.session.button("Remove Ramp").waitFor({ state: "detached" });
    },
    pokes: 1,
  },
  lesson: {
    root: ".lesson",
    needs: ".page",
    open: (monkey) => monkey.drop(LESSON),
    script: pressing(".lesson nav button >> nth=1", "Check"),
    pokes: 6,
    spared: "[aria-label='Leave the lesson']",
    async leave(monkey) {
      await monkey.pressIfShown(".lesson [aria-label='Presenter mode'][aria-pressed=true]");
      await monkey.press("Leave the lesson");
    },
  },
  assets: buildTab("Assets", async (monkey) => {
    await monkey.poke(".build .palette");
    await usePicture(monkey);
    await monkey.press(`.build summary >> nth=${monkey.random.below(3)}`);
  }),
  polygons: buildTab("Polygons", async (monkey) => {
    if (await monkey.shows(SOME_POLYGON)) await choosePolygon(monkey);
    await monkey.poke(".build .palette");
    await usePicture(monkey);
  }),
  profile: {
    root: ".build details:has(.profile)",
    async open(monkey) {
      await buildTab("Polygons").open(monkey);
      if (!(await monkey.shows(SOME_POLYGON))) {
        await monkey.drop(YARD);
        await buildTab("Polygons").open(monkey);
      }
      await choosePolygon(monkey);
      await monkey.pressIfShown(".build details:not([open]) summary");
    },
    spared: "summary",
  },
  areas: buildTab("Areas", pressing("New area")),
  zones: {
    root: ".bar.zones",
    async open(monkey) {
      await buildTab("Areas").open(monkey);
      await monkey.press("New area");
      await monkey.pressIfShown(".build [aria-pressed=false]:text-is('Show zones')");
      await monkey.press("Back to the code");
    },
    pokes: 1,
  },
  rooms: { root: ".bar.rooms", needs: ".bar.rooms", spared: ".strong", pokes: 1 },
  plan: {
    root: ".plan",
    needs: ".bar.rooms",
    open: pressing("Floorplan"),
    async script(monkey) {
      await monkey.poke(".plan-tools");
      await monkey.poke(".plan", ":not(.grid)");
    },
    // Slow motion spreads a room over hundreds of frames.
    spared: ".plan > header *, .slow *",
  },
  explore: {
    root: ".explore",
    needs: tool("Explore"),
    open: pressing(tool("Explore")),
    async script(monkey) {
      await usePicture(monkey);
      await pressing("States", "Animation")(monkey);
      await monkey.poke(".explore-sheet");
    },
  },
  scenes: {
    root: "nav[aria-label=Scenes]",
    needs: ".page",
    spared: ".lessons-tab, [aria-current=true]",
    pokes: 1,
  },
};
