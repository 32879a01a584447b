// `cargo xtask bench [--json] [--peer DIR] [--baseline DIR] [--samples N] [--only PATTERN] [GROUP]...`. docs/performance.md gives the method of each row.

import { commands } from "./commands.js";
import { counts } from "./counts.js";
import { edits } from "./edits.js";
import { endurance } from "./endurance.js";
import { features } from "./features.js";
import { frames } from "./frames.js";
import { growth } from "./growth.js";
import { loading } from "./loading.js";
import { OPTIONS } from "./options.js";
import { replays } from "./replays.js";
import { sets } from "./sets.js";

const GROUPS = { frames, edits, counts, loading, replays, growth, sets, commands, features, endurance };

const { json: isJson, groups: asked } = OPTIONS;
const unknown = asked.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) {
  console.error(`error: there is no group \`${unknown}\`: choose from ${Object.keys(GROUPS).join(", ")}`);
  process.exit(2);
}

const rows = [];
for (const group of asked.length > 0 ? asked : Object.keys(GROUPS)) {
  for await (const row of GROUPS[group]()) {
    rows.push(row);
    // With --json the rows are still progress, for whoever is watching.
    const print = isJson ? console.error : console.log;
    print(`${row.holds ? "holds " : "MISSES"}  ${row.name}: ${row.figure}, target ${row.target}${row.detail ? ` (${row.detail})` : ""}`);
  }
}
if (isJson) console.log(JSON.stringify(rows, null, 2));
