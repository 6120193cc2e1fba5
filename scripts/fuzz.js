// Usage: fuzz.js [seconds] runs libFuzzer on the one-predictor library. What it finds lands in build/fuzz/.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "./cmake.js";
import { run } from "./shell.js";
import { toolchain } from "./toolchain.js";

const [seconds = "60"] = process.argv.slice(2);
const folder = build("fuzz", ["fuzz_smooth"]);
mkdirSync(join(folder, "corpus"), { recursive: true });
const options = [`-max_total_time=${seconds}`, "-max_len=80", "-len_control=0", "-timeout=20"];
run("./fuzz_smooth", ["corpus", ...options], { cwd: folder, env: toolchain().env });
