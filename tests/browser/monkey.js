// Walks through the page's panels in an order that a seed decides, and does random things in each.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { basename } from "node:path";

import { untilCrash } from "./crashes.js";
import { controlsIn, planFor } from "./monkey-hands.js";
import { MODEL, YARD, newImage } from "./monkey-project.js";
import { OUTPUT } from "./pictures.js";
import { PATIENCE_MS } from "./session.js";
import { unzip } from "./unzip.js";

const STEPS_SHOWN = 40;
const PANELS_BETWEEN_RELOADS = 10;
const ASKS_FOR_FILES = /^(Choose an image|Choose its folder|Open a (file|folder|lesson pack)|Try your model)/;
/** What would hide another panel, or keep the page busy, each with the button that ends it. */
const IN_THE_WAY = [
  "dialog[open] > header [aria-label=Close]",
  ".time-bar [aria-label=Pause]",
  ":is(.build, .plan) [aria-label='Back to the code']",
  ".page:has(.explore, .brush-bar, .bar.prop) .tools button:text-is('Orbit')",
  ".notice [aria-label=Dismiss]",
];

class Random {
  drawn = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(limit) {
    return createHash("sha256").update(`${this.seed} ${this.drawn++}`).digest().readUInt32LE() % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  shuffled(items) {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }
}

export class Monkey {
  steps = [];
  /** By panel, the most visits in which it was worked without a reload between them. */
  reached = {};
  #visits = {};
  #uses = {};
  #reloads = 0;

  constructor(session, seed) {
    [this.session, this.page, this.seed, this.random] = [session, session.page, seed, new Random(seed)];
    this.page.on("dialog", (question) => question.accept().catch(() => {}));
    // Playwright takes a moment to start catching file choosers, and stops when nothing listens.
    this.page.on("filechooser", () => {});
  }

  /** Goes round all the panels once, and then again until it has taken `least` steps. */
  async walk(panels, least) {
    const rounds = async () => {
      for (this.round = 0; this.round === 0 || this.steps.length < least; this.round += 1) {
        for (const [index, name] of new Random(`${this.seed} ${this.round}`).shuffled(Object.keys(panels)).entries()) {
          for (const turn of [1, 2]) await this.#visit(name, panels[name], turn);
          if ((index + 1) % PANELS_BETWEEN_RELOADS === 0) await this.#reload();
        }
        await this.#reload();
      }
    };
    try {
      await untilCrash(this.session, rounds);
    } catch (cause) {
      await this.page.screenshot({ path: `${OUTPUT}/failure.png`, timeout: 10_000 }).catch(() => {});
      const last = this.steps.map((words, index) => `${index + 1}. ${words}`).slice(-STEPS_SHOWN);
      throw new Error(`${cause.message}\n\nWith MONKEY_SEED=${this.seed} MONKEY_STEPS=${this.steps.length}, the last steps were:\n${last.join("\n")}`, { cause });
    }
  }

  async #visit(name, { root, needs = ".stack li", open, script, pokes = 3, spared = "", leave }, turn) {
    // If timing ever changes one visit, the later ones still draw the same numbers.
    [this.panel, this.random] = [name, new Random(`${this.seed} ${this.round} ${name} ${turn}`)];
    await this.#tidy();
    // A built-in scene makes each step ten times as slow, so only later rounds stay in one.
    const hasStrayed = this.round === 0 && needs !== ".page" && /[?&](scene|lesson)=/.test(this.page.url());
    if (hasStrayed || !(await this.shows(needs))) await this.drop(YARD);
    const panel = this.page.locator(root);
    await open?.(this);
    await panel.first().waitFor();
    await this.#settle();
    const before = this.steps.length;
    await script?.(this, turn);
    // Sooner or later a random press closes the panel, which ends the visit.
    for (let left = pokes; left > 0 && (await this.shows(root)); left -= 1) await this.poke(root, spared);
    if (this.steps.length > before) this.#visits[name] = (this.#visits[name] ?? 0) + 1;
    this.reached[name] = Math.max(this.reached[name] ?? 0, this.#visits[name] ?? 0);

    if (await this.shows("dialog[open]")) await this.#closeDialog();
    if (this.random.below(3) === 0) for (const name of ["Undo", "Undo", "Redo"]) await this.pressIfShown(`.top-bar [aria-label=${name}]:enabled`);
    await leave?.(this);
  }

  #closeDialog() {
    return this.random.pick([
      () => this.step("press Escape", () => this.page.keyboard.press("Escape")),
      () => this.step("click outside the dialog", () => this.page.mouse.click(1, 1)),
      () => this.press(IN_THE_WAY[0]),
    ])();
  }

  async #tidy() {
    for (const selector of IN_THE_WAY) await this.pressIfShown(selector);
    if (await this.shows(".bar.material, .bar [aria-label^='Stop ']")) await this.step("press Escape", () => this.page.locator(".surface").press("Escape"));
    if (await this.shows(".bar.zones")) await this.step("view the final picture", () => this.page.getByLabel("View", { exact: true }).selectOption("final"));
  }

  async #reload() {
    this.panel = "reload";
    await this.#tidy();
    await this.press("Drafts");
    // Looking around is saved only along with work, and this is work in any project.
    await this.enter("Name of this project", `Reload ${(this.#reloads += 1)}`);
    await this.session.saved();
    const before = await this.#download();
    await this.step("reload", () => this.session.reload());
    this.#visits = {};
    await this.press("Drafts");
    assert.deepEqual(await this.#download(), before);
  }

  async #download() {
    const path = await this.step("download the project", () => this.session.download(this.session.button("Download")));
    const readable = ([name, bytes]) => [name, /\.(toml|wgsl)$/.test(name) ? String(bytes).split("\n") : createHash("sha256").update(bytes).digest("hex")];
    return Object.fromEntries(Object.entries(unzip(path)).map(readable));
  }

  /** Waits until the page has done all that it was asked, so that the next choice does not depend on its speed. */
  async #settle() {
    const failure = await this.page.evaluate(async (patience) => {
      const busy = ".surface[aria-busy=true], .lesson [aria-busy=true], .task, .transition, .page:has(.drafts[open]) .saving[data-state=behind]";
      const isWaiting = (words) => /^(Opening .*|Loading)…$/.test(words.textContent);
      for (let calm = 0, end = performance.now() + patience; calm < 2; ) {
        await new Promise(requestAnimationFrame);
        const failure = document.querySelector(".failure");
        if (failure) return failure.textContent;
        if (performance.now() > end) return "the page stayed busy";
        calm = document.querySelector(busy) || [...document.querySelectorAll(".notice p, .lessons[open] .caution")].some(isWaiting) ? 0 : calm + 1;
      }
    }, PATIENCE_MS);
    assert.ok(!failure, failure);
  }

  async step(words, action) {
    this.steps.push(`${this.panel}: ${words}`);
    const began = Date.now();
    const result = await action();
    await this.#settle();
    if (process.env.MONKEY_LOG) console.log(`${this.steps.length}. ${this.steps.at(-1)} (${Date.now() - began} ms)`);
    return result;
  }

  /** Works a random control, from among those that have been worked least. */
  async poke(selector, spared = "") {
    const root = this.page.locator((await this.shows("dialog[open]")) ? "dialog[open]" : selector);
    const key = ({ name }) => `${this.panel} ${name}`;
    const uses = (control) => this.#uses[key(control)] ?? 0;
    const controls = await controlsIn(root, ["[aria-label=Close]", spared].filter(Boolean).join());
    for (const control of this.random.shuffled(controls).sort((a, b) => uses(a) - uses(b))) {
      const plan = await planFor(root, control, this.random);
      if (!plan) continue;
      this.#uses[key(control)] = uses(control) + 1;
      const [words, action] = plan;
      return this.step(`${words} "${control.name}"`, ASKS_FOR_FILES.test(control.name) ? () => this.#chooseFile(action) : action);
    }
  }

  shows(selector) {
    return this.page.locator(selector).filter({ visible: true }).count();
  }

  /** Clicks a button by its name, which starts with a capital or a plus, or else the first match of a selector. */
  press(target) {
    const found = /^[A-Z+]/.test(target) ? this.session.button(target) : this.page.locator(target).filter({ visible: true });
    return this.step(`click ${target}`, () => found.first().click());
  }

  async pressIfShown(selector) {
    if (await this.shows(selector)) await this.press(selector);
  }

  enter(label, text) {
    return this.step(`enter "${text}" in "${label}"`, async () => {
      await this.page.getByLabel(label, { exact: true }).fill(text);
      await this.page.keyboard.press("Enter");
    });
  }

  write(code) {
    return this.step(`replace the code with ${JSON.stringify(code.slice(0, 30))}…`, async () => {
      // Full source leaves a second editor in the inspector.
      const editor = this.page.locator(".inspector > .code .cm-content");
      await editor.press("ControlOrMeta+a");
      await this.page.keyboard.insertText(code);
      await editor.blur();
    });
  }

  drop(path) {
    return this.step(`drop ${basename(path)}`, () => this.#handOver(() => this.session.drop([path], this.page.locator("h1"))));
  }

  async #chooseFile(ask) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    const isForFolder = await chooser.element().evaluate((input) => input.webkitdirectory);
    await this.#handOver(() => chooser.setFiles(isForFolder ? YARD : chooser.isMultiple() ? MODEL : newImage()));
  }

  /** The page looks idle until the browser has listed the files, so this waits for it to start opening them. */
  async #handOver(give) {
    const sign = await this.page.evaluateHandle(() => {
      const sign = { isSeen: false };
      const watcher = new MutationObserver((changes) => {
        sign.isSeen = changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.matches?.(".task")));
        if (sign.isSeen) watcher.disconnect();
      });
      watcher.observe(document.querySelector(".notices"), { childList: true });
      return sign;
    });
    await give();
    await this.page.waitForFunction((sign) => sign.isSeen, sign);
  }
}
