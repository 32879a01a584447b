// A seeded monkey works every panel at least twice. Nothing may panic, and a reload must give the same project.
//
// MONKEY_SEED chooses another walk, and MONKEY_STEPS makes it go round until it has taken that many steps.
// MONKEY_PANELS keeps it to some panels, with commas between their names, and MONKEY_LOG prints each step.

import assert from "node:assert/strict";

import { Monkey } from "./monkey.js";
import { PANELS } from "./monkey-panels.js";
import { YARD_LINK } from "./monkey-project.js";
import { COARSE, onWebGl } from "./suite.js";

const { MONKEY_SEED = "1", MONKEY_STEPS = "0", MONKEY_PANELS } = process.env;
const names = MONKEY_PANELS?.split(",") ?? Object.keys(PANELS);
assert.match(MONKEY_STEPS, /^\d+$/, "MONKEY_STEPS is a whole number");
for (const name of names) assert.ok(name in PANELS, `there is no panel "${name}", only ${Object.keys(PANELS).join(", ")}`);

onWebGl(
  {
    async "a monkey works every panel twice, and neither crashes the page nor loses work"(session, _, context) {
      const [monkey, began] = [new Monkey(session, MONKEY_SEED), Date.now()];
      await monkey.walk(Object.fromEntries(names.map((name) => [name, PANELS[name]])), Number(MONKEY_STEPS));
      context.diagnostic(`seed ${MONKEY_SEED}: ${monkey.steps.length} steps of ${Math.round((Date.now() - began) / monkey.steps.length)} ms`);
      assert.deepEqual(names.filter((name) => !(monkey.reached[name] >= 2)), [], `some panels were not worked twice with seed ${MONKEY_SEED}`);
    },
  },
  { ...COARSE, project: YARD_LINK, reducedMotion: "reduce" },
);
