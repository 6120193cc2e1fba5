// What a user's bundler makes of dist/.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";

/** Each packed module comes with the code that unpacks it. */
const modulesIn = (code) => code.match(/transitions:"/g).length;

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

test("import { smooth } is at most 100 kB, minified and gzipped", async () => {
  const { code, exported } = await bundle('export { smooth } from "kernreg";');
  expect(exported.smooth(...line, { bandwidth: 1, at: [0.5] }).y[0]).toBeCloseTo(2, 9);
  expect(gzipSync(code).length).toBeLessThanOrEqual(100_000);
});

test("names that only smooth leave out the rest of the core", async () => {
  const { code } = await bundle('export { loess, lowess, smoothGroups, toRows } from "kernreg";');
  expect(modulesIn(code)).toBe(1);
});

test("all names together hold each part of the core once", async () => {
  const { code, exported } = await bundle(
    'export * from "kernreg"; export { Summary } from "kernreg/summary";',
  );
  expect(modulesIn(code)).toBe(2);
  expect(exported.spline(...line, { lambda: 1, at: [0.5] }).y[0]).toBeCloseTo(2, 9);
});
