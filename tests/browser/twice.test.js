// Rows that have been drawn again must not use the signals of the rows that they replaced.

import assert from "node:assert/strict";
import { resolve } from "node:path";

import { untilCrash } from "./crashes.js";
import { writeFile } from "./model.js";
import { floorWith } from "./projects.js";
import { COARSE, onWebGl } from "./suite.js";
import { unzip } from "./unzip.js";

const LEVELS = `struct Params {
    /// @range(0, 1) @default(0.5)
    level: f32,
    /// @range(0, 1) @default(0.25)
    lift: f32,
}
fn screen(pixel: Pixel, p: Params) -> vec3f { return vec3f(p.level + p.lift); }`;

async function enter({ page }, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Waits for the dialog's rows, which come later than it does. */
async function openTwice(session, name) {
  const row = session.page.locator("dialog[open] li").first();
  await session.button(name).click();
  await row.waitFor();
  await session.page.keyboard.press("Escape");
  await session.button(name).click();
  await row.waitFor();
}

const tests = {
  async "Drafts opens twice, and then names, downloads and deletes a draft"(session) {
    const { page } = session;
    await enter(session, "Level value", "0.75");
    await session.saved();
    await openTwice(session, "Drafts");
    await enter(session, "Name of this project", "Lino");
    const row = page.locator(".drafts li", { hasText: "Lino" });
    const download = async () => String(unzip(await session.download(row.getByRole("button", { name: "Download this draft" })))["scumble.toml"]);
    assert.match(await download(), /title = "Lino"/);

    // An open draft cannot be deleted.
    await page.keyboard.press("Escape");
    await session.drop([writeFile("other/scumble.toml", 'version = 1\ntitle = "Other"')]);
    await page.locator(".tab[aria-current=true]", { hasText: "Other" }).waitFor();
    await session.saved();
    await session.button("Drafts").click();
    await page.locator(".drafts li[aria-current=true]", { hasText: "Other" }).waitFor();
    assert.match(await download(), /title = "Lino"/);
    page.once("dialog", (question) => question.accept());
    await row.getByRole("button", { name: "Delete this draft" }).click();
    await row.waitFor({ state: "detached" });
    assert.deepEqual(await page.locator(".draft strong").allTextContents(), ["Otheropen"]);
  },

  async "a control can be reset after Write values"(session) {
    await enter(session, "Level value", "0.75");
    await session.button("Write values to source").click();
    await session.page.locator(".cm-line", { hasText: "@default(0.75)" }).waitFor();
    await enter(session, "Lift value", "0.125");
    await session.button("Reset Lift").click();
    await session.button("Reset Lift").waitFor({ state: "hidden" });
    assert.equal(Number(await session.page.getByLabel("Lift value").inputValue()), 0.25);
  },

  async "a dropped lesson can be removed from a list that has been opened twice"(session) {
    await session.drop([resolve("tests/fixtures/version-1-lesson")]);
    await session.step("Flat grey");
    await openTwice(session, "Lessons");
    await session.button("Remove Ramp").click();
    await session.page.locator(".lessons li", { hasText: "A ramp from black to grey." }).waitFor({ state: "detached" });
    assert.equal(await session.page.locator(".lessons li .icon-button").count(), 0);
  },
};

const watched = Object.entries(tests).map(([name, run]) => [name, (session) => untilCrash(session, () => run(session))]);
onWebGl(Object.fromEntries(watched), { ...COARSE, project: floorWith(LEVELS) });
