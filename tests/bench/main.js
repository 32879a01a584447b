// `cargo xtask bench [--json] [GROUP]...`. docs/performance.md gives the method of each row.

import { counts } from "./counts.js";
import { edits } from "./edits.js";
import { endurance } from "./endurance.js";
import { growth } from "./growth.js";
import { loading } from "./loading.js";
import { peer } from "./peer.js";
import { sets } from "./sets.js";

const GROUPS = { edits, peer, counts, loading, growth, sets, endurance };

const isJson = process.argv.includes("--json");
const asked = process.argv.slice(2).filter((word) => word !== "--json");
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
