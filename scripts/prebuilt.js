// The committed engine in web/prebuilt/: what users get, and so what the tests must test.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { INLINED_WASM } from "./embed-wasm.js";
import { root } from "./shell.js";
import { binaryenProgram, environments } from "./toolchain.js";

const prebuilt = join(root, "web/prebuilt");

/** The engine that the package is built and tested with: KERNREG_ENGINE, or the committed one. */
export const engineFolder = process.env.KERNREG_ENGINE ? join(root, process.env.KERNREG_ENGINE) : prebuilt;

function sourceHash() {
  const sources = readdirSync(join(root, "cpp"), { recursive: true })
    .filter((name) => /\.(cpp|hpp|txt)$/.test(name))
    .map((name) => `cpp/${name}`);
  const hash = createHash("sha256").update(JSON.stringify([environments.toolchain, environments.binaryen]));
  for (const name of ["CMakeLists.txt", ...sources.sort()]) {
    hash.update(name).update(readFileSync(join(root, name)));
  }
  return hash.digest("hex");
}

/** The contents that web/prebuilt/ should have, by file name, given a fresh build. */
function expectedFiles(builtFolder) {
  const banner = "// Generated from cpp/ by `npm run build:engine`. Do not edit.\n";
  const names = readdirSync(builtFolder).filter((name) => /\.(js|d\.ts)$/.test(name));
  const files = names.map((name) => [name, banner + readFileSync(join(builtFolder, name), "utf8")]);
  return new Map([...files, ["sources.sha256", `${sourceHash()}\n`]]);
}

export function refreshPrebuilt(builtFolder) {
  rmSync(prebuilt, { recursive: true, force: true });
  mkdirSync(prebuilt);
  for (const [name, text] of expectedFiles(builtFolder)) writeFileSync(join(prebuilt, name), text);
}

// From the same sources, LLVM nests two try blocks that start together in either order. So modules are
// compared without their exception handlers, which the hash of the sources still answers for.
function withoutHandlers(text) {
  return text.replace(INLINED_WASM, (_, base64) => {
    const passes = ["--strip-eh", "--remove-unused-names", "--merge-blocks"];
    // As text and unchecked, since the core still exports the tag of its exceptions.
    const args = ["--all-features", ...passes, "--no-validation", "--emit-text", "-", "-o", "-"];
    const options = { input: Buffer.from(base64, "base64"), encoding: "utf8", maxBuffer: Infinity };
    return execFileSync(binaryenProgram("wasm-opt"), args, options);
  });
}

/** The names of the committed files that differ from a fresh build. */
export function stalePrebuilt(builtFolder) {
  const differs = ([name, text]) => {
    const path = join(prebuilt, name);
    return !existsSync(path) || withoutHandlers(readFileSync(path, "utf8")) !== withoutHandlers(text);
  };
  return [...expectedFiles(builtFolder)].filter(differs).map(([name]) => name);
}
