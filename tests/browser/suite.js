// Runs the same tests on WebGPU and on WebGL2, each in a tab of its own.

import { after, before, describe, test } from "node:test";

import { BACKENDS, FLAGS, launch } from "./session.js";

/** For tests that ask only whether the picture changes. At this width the canvas is a whole number of pixels. */
export const COARSE = { deviceScaleFactor: 0.5, viewport: { width: 931, height: 520 } };

/** `tests` maps each name to a function of an open session and the back end's name. `options` may name a scene or a project. */
export const onBothBackends = (tests, options) => onEach(BACKENDS, tests, options);

/** For controls that reach the GPU only by ways that other tests try on both back ends. It is the quicker in software. */
export const onWebGl = (tests, options) => onEach(["webgl"], tests, options);

function onEach(backends, tests, options) {
  for (const backend of backends) {
    describe(backend, () => {
      let browser;
      before(async () => (browser = await launch(FLAGS[backend])));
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
