// Dependencies run one way: each folder may use only those listed before it.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";

const CPP_FOLDERS = `
  kernreg numerics data kernels sums noise local inference bandwidth
  estimators estimators/adaptive estimators/textbook estimators/* wrappers wrappers/breaks wrappers/* causal
  smoother difference summary api
  multivariate/data multivariate/linear multivariate/fallback multivariate/neighbours multivariate/fit
  multivariate/lattice multivariate/cells multivariate/bandwidth multivariate/regression multivariate/coreset
  models/shared models/additive models/partially_linear models/ridge models/metric models/validation
  image bindings/common bindings/curves bindings/*`;

const WEB_FOLDERS = `
  errors wasm input smooth kernels estimators lite index table multivariate summary image plot worker element charts`;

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

/** `pairs` are of folders. Those under one `*` may not use one another. */
function expectOneWay(pairs, folders) {
  const order = folders.trim().split(/\s+/);
  const placeOf = (folder) => {
    const place = order.indexOf(order.includes(folder) ? folder : `${dirname(folder)}/*`);
    expect(place, `the place of ${folder}`).not.toBe(-1);
    return place;
  };
  expect(pairs.filter(([user, used]) => user !== used && placeOf(used) >= placeOf(user))).toEqual([]);
}

test("C++ includes only what lies below it", () => {
  const includes = references("cpp", /\.[ch]pp$/, /#include "(.+)"/g);
  const folderOf = (path) => dirname(path.replace(/^(src|include)\//, ""));
  expectOneWay(
    includes.map((pair) => pair.map(folderOf)),
    CPP_FOLDERS,
  );
});

test("only the bindings know Emscripten", () => {
  const includes = references("cpp/src", /\.[ch]pp$/, /#include <(.+)>/g);
  expect(includes.filter(([, header]) => header.startsWith("emscripten"))).toEqual([]);
});

test("TypeScript imports only what lies below it", () => {
  const imports = references("web/src", /\.ts$/, /(?:from |import\()"(\.[^"]+)"/g)
    .map(([file, target]) => [file, join(dirname(file), target)])
    .filter(([, target]) => !target.includes("prebuilt"));
  expectOneWay(
    imports.map((pair) => pair.map((path) => path.split(/[/.]/)[0])),
    WEB_FOLDERS,
  );
});

test("the demo imports the package by its name", () => {
  const imports = references("demo/src", /\.ts$/, /(?:from |import\()"([^"]+)"/g);
  expect(imports.filter(([, target]) => /\/(web|dist)\//.test(target))).toEqual([]);
});
