// Usage: lint.js [--fix] [path ...] checks the given files or folders, or everything.
// --fix formats and does nothing else.
import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { ensurePackages, root, run, runTool } from "./shell.js";
import { toolchain } from "./toolchain.js";

const { values, positionals } = parseArgs({ options: { fix: { type: "boolean" } }, allowPositionals: true });

ensurePackages();
const { prefix, env } = toolchain();
const output = (command, args) => execFileSync(command, args, { cwd: root, env, encoding: "utf8" }).trim();

const listed = output("git", [
  "ls-files",
  "--cached",
  "--others",
  "--exclude-standard",
  "--",
  ...positionals,
]);
const files = listed
  .split("\n")
  .filter((file) => existsSync(join(root, file)) && !file.startsWith("web/prebuilt/"));
const matching = (pattern) => files.filter((file) => pattern.test(file));

function format() {
  const cpp = matching(/\.(cpp|hpp)$/);
  const mode = values.fix ? ["-i"] : ["--dry-run", "--Werror"];
  if (cpp.length > 0) run("clang-format", [...mode, ...cpp], { env });
  const rest = matching(/\.(js|jsx|ts|json|css|html|md|yml)$/);
  if (rest.length > 0) runTool("prettier", [values.fix ? "--write" : "--check", "--log-level=warn", ...rest]);
}

function checkScripts() {
  const scripts = matching(/\.(js|ts)$/);
  if (scripts.length > 0) runTool("eslint", ["--max-warnings=0", ...scripts]);
  for (const project of ["web", "demo"]) {
    if (scripts.some((file) => file.startsWith(`${project}/`))) runTool("tsc", ["-p", project]);
  }
}

function compilerFlags(file) {
  const common = [
    "-std=c++20",
    "-Icpp",
    "-Icpp/include",
    "-Icpp/src",
    "-Itests/cpp",
    "-isystem",
    join(prefix, "include/eigen3"),
  ];
  if (!file.startsWith("cpp/bindings/")) return [...common, "-isystem", join(prefix, "include")];
  const emscripten = output("em++", ["--cflags", "-msimd128", "-fwasm-exceptions"]).split(/\s+/);
  return [...common, "--no-default-config", ...emscripten, "-idirafter", join(prefix, "include")];
}

async function tidy() {
  const queue = matching(/\.cpp$/);
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const args = ["--quiet", file, "--", ...compilerFlags(file)];
      await promisify(execFile)("clang-tidy", args, { cwd: root, env }).catch((failure) => {
        console.error(failure.stdout || failure.message);
        process.exitCode = 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

format();
if (!values.fix) {
  checkScripts();
  await tidy();
}
