// Builds the default curve with one part taken out of its source, so that the product needs no switches.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../../../scripts/shell.js";
import { toolchain } from "../../../scripts/toolchain.js";
import { mean } from "../../web/support/numbers.js";
import { geometricMean } from "../accuracy/score.js";
import { samplesOf } from "../accuracy/suites.js";

/** Only files that differ are written, so that only those are compiled again. */
function copySources(copy, edit) {
  for (const name of readdirSync(join(root, "cpp"), { recursive: true })) {
    const [from, to] = [join(root, "cpp", name), join(copy, name)];
    if (statSync(from).isDirectory()) continue;
    let text = readFileSync(from, "utf8");
    if (edit && from === join(root, "cpp/src", edit.file)) {
      const edited = text.replace(edit.from, edit.to);
      if (edited === text) throw new Error(`${edit.file} no longer holds ${edit.from}`);
      text = edited;
    }
    if (existsSync(to) && readFileSync(to, "utf8") === text) continue;
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, text);
  }
}

/** Returns the program's path. */
function build(edit) {
  const folder = join(root, "build/ablation", edit ? "without" : "whole");
  const copy = join(folder, "cpp");
  copySources(copy, edit);
  const options = { env: toolchain().env, encoding: "utf8" };
  const settings = ["-G", "Ninja", "-DCMAKE_CXX_COMPILER=clang++", `-DCOPY=${copy}`];
  execFileSync("cmake", ["-S", import.meta.dirname, "-B", folder, ...settings], options);
  execFileSync("cmake", ["--build", folder], options);
  return join(folder, "fit");
}

/** The mean squared error, and Winkler's interval score: the width, plus 40 times any miss. */
function scoreScenario(program, scenario) {
  const samples = samplesOf(scenario, 40);
  const columns = samples.flatMap(({ x, y, weights = [], at }) => [x, y, weights, at]);
  const input = `${columns.map((column) => [column.length, ...column].join(" ")).join("\n")}\n0\n`;
  const lines = execFileSync(program, { input, encoding: "utf8" }).split("\n");
  const points = samples.flatMap(({ truth }, k) => {
    const values = lines[k].split(" ").map(Number);
    return truth.map((value, i) => ({ miss: Math.abs(values[2 * i] - value), half: values[2 * i + 1] }));
  });
  return {
    error: mean(points.map(({ miss }) => miss ** 2)),
    interval: mean(points.map(({ miss, half }) => 2 * half + 40 * Math.max(0, miss - half))),
  };
}

/** Each score without the part over that with it, as a geometric mean over the scenarios. */
export function ablate(edit, scenarios) {
  const [whole, without] = [undefined, edit].map((change) => {
    const program = build(change);
    return scenarios.map((scenario) => scoreScenario(program, scenario));
  });
  const ratio = (key) => geometricMean(without.map((scores, k) => scores[key] / whole[k][key]));
  return { error: ratio("error"), interval: ratio("interval") };
}
