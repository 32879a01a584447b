// What the benchmark was asked for.

import { parseArgs } from "node:util";

import { FLAGS, ON_GPU } from "../browser/session.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: "boolean" }, peer: { type: "string" }, baseline: { type: "string" }, samples: { type: "string" }, only: { type: "string" } },
});

/** `peer` is a folder of three.js exports, and `baseline` a site that an earlier release built. */
export const OPTIONS = { ...values, groups: positionals };

/** Whether `--only` lets a row be measured. */
export const isAskedFor = (name) => new RegExp(OPTIONS.only ?? "").test(name);

/** The flags of each renderer that WebGL2 is measured on. */
export const RENDERERS = ON_GPU ? { "the GPU": FLAGS.webgl } : { Mesa: FLAGS.webgl, SwiftShader: FLAGS.webgpu };
