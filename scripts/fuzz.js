// Usage: fuzz.js [target] [seconds] runs one target of tests/fuzz/, or each in turn, for 60 seconds by default.
// NAME.cpp is a libFuzzer target, whose corpus and findings land in build/fuzz/NAME/. NAME.fuzz.js is a
// program that takes the seconds as its argument, and fails if it finds something.
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "./cmake.js";
import { root, run } from "./shell.js";
import { toolchain } from "./toolchain.js";

const words = process.argv.slice(2);
const seconds = words.find((word) => Number(word) > 0) ?? "60";
const wanted = words.find((word) => word !== seconds);

function fuzzNative(name) {
  const folder = join(build("fuzz", [`fuzz_${name}`]), name);
  mkdirSync(join(folder, "corpus"), { recursive: true });
  // The targets read a few bytes as choices and seeds, so longer inputs would add nothing.
  const options = [`-max_total_time=${seconds}`, "-max_len=128", "-len_control=0", "-timeout=20"];
  run(`../fuzz_${name}`, ["corpus", ...options], { cwd: folder, env: toolchain().env });
}

const targets = readdirSync(join(root, "tests/fuzz")).flatMap((file) => {
  const [, name, kind] = file.match(/^(.+)\.(cpp|fuzz\.js)$/) ?? [];
  return name ? [{ name, kind, file }] : [];
});
const chosen = targets.filter(({ name }) => wanted === undefined || name === wanted);
if (chosen.length === 0) {
  console.error(`There is no target "${wanted}". Choose from ${targets.map(({ name }) => name).join(", ")}.`);
  process.exit(1);
}

for (const { name, kind, file } of chosen) {
  if (kind === "cpp") fuzzNative(name);
  else run(process.execPath, [join("tests/fuzz", file), seconds]);
}
