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

// Of the functions that are called through the table, those that `smooth` never calls: the other bindings,
// and the callbacks of the spline, the diagnostics and the density. The rest follows from the direct calls.
const EXTRA_BINDING = /bindings::Guarded<(?!.*smoothOnce)/;
const EXTRA_CALLBACK = /^kernreg::FunctionRef<.*(Spline|[dD]iagnos|densityEstimate)/;
/** A shorter callback may have been merged with one of `smooth`'s that has the same code, under either name. */
const LEAST_CALLBACK_LINES = 80;

function binaryen(program, ...args) {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  return execFileSync(binaryenProgram(program), [...features, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

const lineCount = (text) => text.split("\n").length;

/** A module's text as what precedes its functions, and each function by name. */
function parse(text) {
  const [head, ...bodies] = text.replace(/\)\s*$/, "").split(/^(?= \(func )/m);
  return { head, functions: new Map(bodies.map((body) => [/\$(\S+)/.exec(body)[1], body])) };
}

function extraFunctions({ head, functions }) {
  const isExtra = (name) =>
    EXTRA_BINDING.test(name) ||
    (EXTRA_CALLBACK.test(name) && lineCount(functions.get(name)) >= LEAST_CALLBACK_LINES);
  const entries = captures(head, /^ \((?:elem \S+|export) (.*)/gm).flatMap((list) =>
    captures(list, /\$([^\s)]+)/g),
  );
  const kept = new Set(entries.filter((name) => !isExtra(name)));
  for (const name of kept) {
    for (const callee of captures(functions.get(name) ?? "", /\(call \$([^\s)]+)/g)) kept.add(callee);
  }
  return [...functions.keys()].filter((name) => !kept.has(name));
}

/** The text again, with the functions in order of their share of arithmetic: like code gzips better together. */
function ordered({ head, functions }) {
  const share = (body) =>
    captures(body, /\((f64|v128)/g).length / (1 + captures(body, /\((local)\./g).length);
  const shares = new Map([...functions.values()].map((body) => [body, share(body)]));
  const bodies = [...shares.keys()].sort((a, b) => shares.get(a) - shares.get(b));
  return `${head}${bodies.join("")})`;
}

const [linked, folder] = process.argv.slice(2);
const files = ["whole.wasm", "whole.wat", "extras.txt", "first.wasm", "second.wasm"];
const [whole, source, list, first, second] = files.map((name) => join(dirname(linked), name));
const glue = readFileSync(linked, "utf8");
writeFileSync(whole, INLINED_WASM.exec(glue)[1], "base64");
const module = parse(binaryen("wasm-dis", whole));
writeFileSync(list, extraFunctions(module).join("\n"));
writeFileSync(source, ordered(module));
binaryen("wasm-as", source, "-g", "-o", whole);

// KERNREG_NAMES=1 keeps the names, for a profiler.
const names = process.env.KERNREG_NAMES ? ["-g"] : [];
const outputs = ["-o1", first, "-o2", second, ...names];
binaryen("wasm-split", whole, `--split-funcs=@${list}`, "--no-placeholders", ...outputs);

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
