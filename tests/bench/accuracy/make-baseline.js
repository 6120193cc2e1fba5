// node tests/bench/accuracy/make-baseline.js SUITE: runs the R peers on a suite, which takes minutes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureEnvironment } from "../../../scripts/toolchain.js";
import { baselinePath, CONSTRAINED_SUITES, samplesOf, scenariosOf, SUITES } from "./suites.js";

const suite = process.argv[2];
const suites = [...SUITES, ...CONSTRAINED_SUITES];
if (!suites.includes(suite)) throw new Error(`Name one suite of ${suites.join(", ")}`);

const scenarios = await scenariosOf(suite);
const rscript = join(await ensureEnvironment(suite === "monotone" ? "scam" : "peers"), "bin", "Rscript");
const script = CONSTRAINED_SUITES.includes(suite) ? "constrained-peers.R" : "peers.R";
const folder = mkdtempSync(join(tmpdir(), "kernreg-accuracy-"));
try {
  const samples = join(folder, "samples.json");
  writeFileSync(
    samples,
    JSON.stringify(Object.fromEntries(scenarios.map((scenario) => [scenario.id, samplesOf(scenario)]))),
  );
  execFileSync(rscript, [join(import.meta.dirname, script), samples, baselinePath(suite), suite], {
    stdio: "inherit",
  });
} finally {
  rmSync(folder, { recursive: true });
}
