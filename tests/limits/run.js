// Tries each documented limit just below and just above: `npm run test:limits [words of a name]`.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { run } from "../../scripts/shell.js";

run("node", ["scripts/build-package.js", "--no-types"]);
// Only now, since the cases import the built package.
const { trials } = await import("./trials.js");

/** In a process of its own, which the kernel holds to the trial's memory and processor time. */
function attempt({ name, megabytes, seconds }) {
  const caps = [`--data=${megabytes * 2 ** 20}`, `--cpu=${seconds}`];
  const child = [process.execPath, "--expose-gc", join(import.meta.dirname, "child.js"), name];
  const { status, signal, error, stdout, stderr } = spawnSync("prlimit", [...caps, ...child], {
    encoding: "utf8",
    timeout: 10_000 * seconds,
  });
  if (status === 0) return { passed: true, note: `${stdout.trim()}; caps ${seconds} s, ${megabytes} MB` };
  return { passed: false, note: `${error?.message ?? signal ?? "failed"}\n${stderr?.slice(-2000) ?? ""}` };
}

const filter = process.argv.slice(2).join(" ");
const chosen = trials.filter(({ name }) => name.includes(filter));
if (chosen.length === 0) throw new Error(`No trial's name holds "${filter}".`);
for (const trial of chosen) {
  const { passed, note } = attempt(trial);
  console.log(`${passed ? "ok  " : "FAIL"} ${trial.name} (${note})`);
  if (!passed) process.exitCode = 1;
}
