// Asks axe-core about the page as it stands, in both themes.

import assert from "node:assert/strict";
import { createRequire } from "node:module";

export async function assertAccessible({ page }, state) {
  if (!(await page.evaluate(() => window.axe))) await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  const found = [];
  for (const theme of ["dark", "light"]) {
    const violations = await page.evaluate(async (theme) => {
      document.documentElement.dataset.theme = theme;
      const { violations } = await window.axe.run();
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
    }, theme);
    found.push(...violations.map((violation) => `${theme}: ${violation}`));
  }
  assert.deepEqual(found, [], state);
}
