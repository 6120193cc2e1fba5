// node tests/bench/accuracy/make-baseline.js SUITE: runs the R peers on a suite, which takes minutes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureEnvironment } from "../../../scripts/toolchain.js";
import { baselinePath, samplesOf, scenariosOf, SUITES } from "./suites.js";

const suite = process.argv[2];
if (!SUITES.includes(suite)) throw new Error(`Name one suite of ${SUITES.join(", ")}`);

const scenarios = await scenariosOf(suite);
const rscript = join(await ensureEnvironment("peers"), "bin", "Rscript");
const folder = mkdtempSync(join(tmpdir(), "kernreg-accuracy-"));
try {
  const samples = join(folder, "samples.json");
  writeFileSync(
    samples,
    JSON.stringify(Object.fromEntries(scenarios.map((scenario) => [scenario.id, samplesOf(scenario)]))),
  );
  execFileSync(rscript, [join(import.meta.dirname, "peers.R"), samples, baselinePath(suite)], {
    stdio: "inherit",
  });
} finally {
  rmSync(folder, { recursive: true });
}
