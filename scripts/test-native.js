// Usage: test-native.js [folder ...] builds and runs the Catch2 tests of tests/cpp/<folder>, or all.
import { availableParallelism } from "node:os";
import { build } from "./cmake.js";
import { run } from "./shell.js";
import { toolchain } from "./toolchain.js";

const folders = process.argv.slice(2);
const targets = folders.map((name) => `test_${name}`);
const filter = folders.length > 0 ? ["-R", `^(${folders.join("|")})$`] : [];
const options = ["--output-on-failure", "-j", String(availableParallelism()), ...filter];
run("ctest", ["--test-dir", build("native", targets), ...options], { env: toolchain().env });
