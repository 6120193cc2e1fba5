import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureEnvironment } from "../../../scripts/toolchain.js";
import { timingPlan } from "./timing.js";

const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

/** The name and version of each peer that this process has run. */
export const peerVersions = new Set();

function readDoubles(path) {
  return new Float64Array(new Uint8Array(readFileSync(path)).buffer);
}

async function timeProgram(program, driver, job) {
  const { packages = [], data = {}, setup = "", call, results = {}, plan, environment = "peers" } = job;
  const prefix = await ensureEnvironment(environment);
  const folder = mkdtempSync(join(tmpdir(), "kernreg-bench-"));
  try {
    for (const [name, values] of Object.entries(data)) {
      writeFileSync(join(folder, `${name}.in`), Float64Array.from(values));
    }
    const columns = Object.keys(data);
    const request = { packages, columns, setup, call, results, plan: { ...timingPlan, ...plan } };
    writeFileSync(join(folder, "request.json"), JSON.stringify(request));
    execFileSync(join(prefix, "bin", program), [join(import.meta.dirname, driver), folder], {
      env: { ...process.env, ...ONE_THREAD },
      stdio: ["ignore", "ignore", "pipe"],
    });
    const { ms, versions } = JSON.parse(readFileSync(join(folder, "answer.json"), "utf8"));
    for (const version of versions) peerVersions.add(version);
    const value = {};
    for (const name of Object.keys(results)) value[name] = readDoubles(join(folder, `${name}.out`));
    return { ms, value };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Times the R expression `call`, after loading `packages` and running `setup`. Each column of `data`
 * is a variable, bit for bit. `results` names expressions of `value`, what the call returned; they
 * come back as Float64Arrays in `{ ms, value }`. `environment` names one other than "peers".
 */
export const timeR = (job) => timeProgram("Rscript", "driver.R", job);

/** As `timeR`, with NumPy arrays. `setup` does the imports; `packages` names the distributions. */
export const timePython = (job) => timeProgram("python", "driver.py", job);

/** Imports a peer listed in the benchmarks' own package.json. */
export async function importPeer(name) {
  const manifest = join(import.meta.dirname, "..", "node_modules", name, "package.json");
  peerVersions.add(`${name} ${JSON.parse(readFileSync(manifest, "utf8")).version}`);
  return import(name);
}
