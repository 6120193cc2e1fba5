// Usage: table.fuzz.js [seconds] [first seed]. The file of each finding lands in build/fuzz/table/.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../scripts/shell.js";

const MOST_FINDINGS = 12;
/** The files are small, so a trial that takes this long has met a cost that grows too fast. */
const SLOW_MS = 2000;

run("node", ["scripts/build-package.js", "--no-types"]);
const trials = await import("../web/table/trials.js");

const [seconds = 60, firstSeed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
const folder = join(root, "build/fuzz/table");
const deadline = Date.now() + 1000 * seconds;
const outcomes = {};
let findings = 0;

async function attempt(name, seed) {
  let file;
  const start = process.cpuUsage();
  try {
    const outcome = `${name}: ${await trials[name](seed, (made) => (file = made))}`;
    const ms = process.cpuUsage(start).user / 1000;
    if (ms > SLOW_MS) throw new Error(`It took ${Math.round(ms)} ms.`);
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  } catch (error) {
    findings++;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name}-${seed}`), file ?? "");
    console.error(`${name}-${seed}: ${error.stack.slice(0, 500)}\n`);
  }
}

for (let seed = firstSeed; Date.now() < deadline && findings < MOST_FINDINGS; seed++) {
  for (const name of Object.keys(trials)) await attempt(name, seed);
}
console.log(`From the seed ${firstSeed}, ${findings} findings beside`, outcomes);
process.exitCode = findings > 0 ? 1 : 0;
