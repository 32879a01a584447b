// Runs the same tests on WebGPU and on WebGL2, each in a tab of its own.

import { after, before, describe, test } from "node:test";

import { BACKENDS, launch } from "./session.js";

/** For tests that ask only whether the picture changes. At this width the canvas is a whole number of pixels. */
export const COARSE = { deviceScaleFactor: 0.5, viewport: { width: 931, height: 520 } };

/** `tests` maps each name to a function of an open session and the back end's name. `options` may name a scene or a project. */
export function onBothBackends(tests, options) {
  for (const backend of BACKENDS) {
    describe(backend, () => {
      let browser;
      before(async () => (browser = await launch()));
      after(() => browser.close());
      for (const [name, run] of Object.entries(tests)) {
        test(name, async (context) => {
          const session = await browser.open(backend, options);
          context.after(() => session.close());
          await run(session, backend, context);
        });
      }
    });
  }
}
