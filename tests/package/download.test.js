// What a user's bundler makes of dist/.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/shell.js";

/** Each packed module comes with the code that unpacks it. */
const modulesIn = (code) => code.match(/transitions:"/g)?.length ?? 0;

async function bundle(contents) {
  const options = { bundle: true, minify: true, format: "esm", write: false, logLevel: "error" };
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: root } });
  const code = outputFiles[0].text;
  return {
    code,
    exported: await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`),
  };
}

const line = [
  [0, 1, 2],
  [1, 3, 5],
];

const gzippedSize = async (specifier) =>
  gzipSync((await bundle(`export * from "${specifier}";`)).code).length;

test.each(["kernreg", "kernreg/lite"])("%s is one module, which works when bundled", async (specifier) => {
  const { code, exported } = await bundle(`export * from "${specifier}";`);
  expect(exported.smooth(...line, { at: [0.5] }).y[0]).toBeCloseTo(2, 9);
  expect(modulesIn(code)).toBe(1);
});

describe.each([
  { specifier: "kernreg", target: 150, reached: 250 },
  { specifier: "kernreg/lite", target: 70, reached: 95 },
])("$specifier, minified and gzipped,", ({ specifier, target, reached }) => {
  // The target is not met. This fails once it is, so that it can become a plain test.
  test.fails(`is at most ${target} kB`, async () => {
    expect(await gzippedSize(specifier)).toBeLessThanOrEqual(1000 * target);
  });

  test(`has not grown past ${reached} kB`, async () => {
    expect(await gzippedSize(specifier)).toBeLessThanOrEqual(1000 * reached);
  });
});

test("a Summary shares kernreg's module, and what needs no engine brings none", async () => {
  const both = await bundle('export * from "kernreg"; export { Summary } from "kernreg/summary";');
  expect(modulesIn(both.code)).toBe(1);
  expect(modulesIn((await bundle('export { estimators, toRows } from "kernreg";')).code)).toBe(0);
});
