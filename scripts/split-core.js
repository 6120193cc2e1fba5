// Usage: split-core.js LINKED FOLDER. CMake runs it on the core as linked, with its functions' names.
// What `smooth` cannot reach moves to a second module, core-extras.js, which a bundler drops unless it is
// imported. Both share one memory and one table, and the bindings of both are registered by the first.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { INLINED_WASM } from "./embed-wasm.js";
import { binaryenProgram } from "./toolchain.js";

/** Beyond Binaryen's defaults, what the compiler is allowed. */
const FEATURES = ["simd", "exception-handling", "bulk-memory", "nontrapping-float-to-int"];

/**
 * Of the functions that are called through the table, those that `smooth` never calls: the other bindings,
 * and the callbacks of the spline, the diagnostics and the density. The rest follows from the direct calls.
 */
const isExtra = (name) =>
  /bindings::Guarded<(?!.*smoothOnce)|^kernreg::FunctionRef<.*(Spline|[dD]iagnos|densityEstimate)/.test(name);

function binaryen(program, ...args) {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  return execFileSync(binaryenProgram(program), [...features, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** From a module's text: whom each function calls, and the functions that are exported or in the table. */
function callGraph(text) {
  const bodies = text.split(/^ \(func \$/m).slice(1);
  const calls = new Map(bodies.map((body) => [/^\S+/.exec(body)[0], captures(body, /\(call \$([^\s)]+)/g)]));
  const lists = captures(text, /^ \((?:elem \S+|export) (.*)/gm);
  return { calls, entries: lists.flatMap((list) => captures(list, /\$([^\s)]+)/g)) };
}

function reachable(roots, calls) {
  const found = new Set(roots);
  for (const name of found) for (const callee of calls.get(name) ?? []) found.add(callee);
  return found;
}

function extraFunctions({ calls, entries }) {
  const kept = reachable(
    entries.filter((name) => !isExtra(name)),
    calls,
  );
  return [...calls.keys()].filter((name) => !kept.has(name));
}

/** The module's text with its functions in order of their share of arithmetic: like code gzips better together. */
function ordered(text) {
  const [head, ...bodies] = text.replace(/\)\s*$/, "").split(/^(?= \(func )/m);
  const share = (body) =>
    captures(body, /\((f64|v128)/g).length / (1 + captures(body, /\((local)\./g).length);
  const shares = new Map(bodies.map((body) => [body, share(body)]));
  return `${head}${bodies.sort((a, b) => shares.get(a) - shares.get(b)).join("")})`;
}

const [linked, folder] = process.argv.slice(2);
const files = ["whole.wasm", "whole.wat", "extras.txt", "first.wasm", "second.wasm"];
const [whole, source, list, first, second] = files.map((name) => join(dirname(linked), name));
const glue = readFileSync(linked, "utf8");
writeFileSync(whole, INLINED_WASM.exec(glue)[1], "base64");
const text = binaryen("wasm-dis", whole);
writeFileSync(list, extraFunctions(callGraph(text)).join("\n"));
writeFileSync(source, ordered(text));
binaryen("wasm-as", source, "-g", "-o", whole);

// KERNREG_NAMES=1 keeps the names, for a profiler.
const names = process.env.KERNREG_NAMES ? ["-g"] : [];
binaryen(
  "wasm-split",
  whole,
  `--split-funcs=@${list}`,
  "--no-placeholders",
  "-o1",
  first,
  "-o2",
  second,
  ...names,
);

const inlined = (file) => `base64Decode("${readFileSync(file, "base64")}")`;
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "core.js"), glue.replace(INLINED_WASM, inlined(first)));
copyFileSync(linked.replace(/\.js$/, ".d.ts"), join(folder, "core.d.ts"));
writeFileSync(
  join(folder, "core-extras.js"),
  "const base64Decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));\n" +
    `export const extrasWasm = () => ${inlined(second)};\n`,
);
writeFileSync(join(folder, "core-extras.d.ts"), "export function extrasWasm(): Uint8Array<ArrayBuffer>;\n");
