// What a user's bundler makes of dist/.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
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

test("all of kernreg is one module of at most 150 kB, minified and gzipped", async () => {
  const { code, exported } = await bundle('export * from "kernreg";');
  expect(exported.spline(...line, { lambda: 1, at: [0.5] }).y[0]).toBeCloseTo(2, 9);
  expect(modulesIn(code)).toBe(1);
  expect(gzipSync(code).length).toBeLessThanOrEqual(150_000);
});

test("kernreg/lite is at most 70 kB", async () => {
  const { code, exported } = await bundle('export * from "kernreg/lite";');
  expect(exported.smooth(...line, { at: [0.5] }).y[0]).toBeCloseTo(2, 9);
  expect(gzipSync(code).length).toBeLessThanOrEqual(70_000);
});

test("a Summary shares kernreg's module, and what needs no engine brings none", async () => {
  const both = await bundle('export * from "kernreg"; export { Summary } from "kernreg/summary";');
  expect(modulesIn(both.code)).toBe(1);
  expect(modulesIn((await bundle('export { estimators, toRows } from "kernreg";')).code)).toBe(0);
});
