// Dependencies run one way: each folder may use only those listed before it, or beside it.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";

const CPP_LAYERS = [
  ["support"],
  ["kernels"],
  ["engine"],
  ["estimators"],
  ["adaptive", "bandwidth", "inference"],
  ["curves"],
  ["summary"],
  ["multivariate"],
  ["models"],
  ["image"],
  ["bindings"],
];

const WEB_LAYERS = [
  "errors",
  "wasm",
  "input",
  "smooth",
  "kernels",
  "index",
  "table",
  "multivariate",
  "summary",
  "image",
  "plot",
  "worker",
  "element",
].map((name) => [name]);

/** Each match of `pattern` in the sources under `folder`, with its file's path from there. */
function references(folder, extension, pattern) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter((file) => extension.test(file));
  const found = files.flatMap((file) =>
    Array.from(readFileSync(join(root, folder, file), "utf8").matchAll(pattern), ([, target]) => [
      file,
      target,
    ]),
  );
  expect(found.length).toBeGreaterThan(20);
  return found;
}

function expectOneWay(pairs, layers) {
  const layerOf = (path) => {
    const [name] = path.replace(/^kernreg./, "").split(/[\\/.]/);
    const layer = layers.findIndex((names) => names.includes(name));
    expect(layer, `the layer of ${path}`).not.toBe(-1);
    return layer;
  };
  expect(pairs.filter(([file, target]) => layerOf(target) > layerOf(file))).toEqual([]);
}

test("C++ includes only what lies below it", () => {
  expectOneWay(references("cpp", /\.[ch]pp$/, /#include "(.+)"/g), CPP_LAYERS);
});

test("only the bindings know Emscripten", () => {
  const includes = references("cpp/kernreg", /\.[ch]pp$/, /#include <(.+)>/g);
  expect(includes.filter(([, header]) => header.startsWith("emscripten"))).toEqual([]);
});

test("TypeScript imports only what lies below it", () => {
  const imports = references("web/src", /\.ts$/, /(?:from |import\()"(\.[^"]+)"/g)
    .map(([file, target]) => [file, join(dirname(file), target)])
    .filter(([, target]) => !target.includes("prebuilt"));
  expectOneWay(imports, WEB_LAYERS);
});

test("the demo imports the package by its name", () => {
  const imports = references("demo/src", /\.ts$/, /(?:from |import\()"([^"]+)"/g);
  expect(imports.filter(([, target]) => /\/(web|dist)\//.test(target))).toEqual([]);
});
