// The packed tarball under the tools that users have, with no configuration: `npm run test:adoption`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveFolder, STRICT_POLICY } from "../browser/support.js";
import { browserNames, launch } from "../drivers/index.js";
import { importMap } from "../drivers/page.js";
import { app, dist, requireInApp, run, runTool, serveApp, startServer, tarball } from "./app.js";

const FIGURES_IN_NODE = `
  import { Smoother } from "kernreg";
  import { samples } from "./src/figures.js";
  console.log(samples.flatMap(({ x, y }) => [...new Smoother(x, y).smooth({ points: 5 }).y]).join(" "));`;

const browsers = {};
const inNode = {};

beforeAll(async () => {
  inNode.job = run("node", "--eval", `import("./src/job.js").then(({ job }) => job()).then(console.log)`);
  inNode.figures = run("node", "--input-type=module", "--eval", FIGURES_IN_NODE);
  inNode.page = `${inNode.job} | ${inNode.figures}`;
  for (const name of browserNames) browsers[name] = await launch(name);
});
afterAll(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

/** Every browser must show Node's very numbers, and find every file that it asks for. */
async function checkServer(server, expected, path = "/") {
  try {
    for (const [name, browser] of Object.entries(browsers)) {
      const missing = await browser.visit(server.url + path);
      const output = () => browser.evaluate(() => document.querySelector("output")?.textContent);
      await expect.poll(output, { timeout: 120_000, message: name }).toBeTruthy();
      expect(await output(), name).toBe(expected);
      expect(missing, name).toEqual([]);
    }
  } finally {
    await server.close();
  }
}

const classic = (path) => `<script src="${path}"></script>`;
const module = (path) => `<script type="module" src="${path}"></script>`;

/** The app's two pages: one calls the package and draws figures, the other calls it in a worker of its own. */
const pages = [
  { name: "a page", folder: "src", root: ".", result: "page" },
  { name: "a user's own worker", folder: "own-worker", root: "own-worker", result: "job" },
];

test("Node's import gives one curve on both threads", () => {
  const values = inNode.job.split(" ").map(Number);
  expect(values.filter(Number.isFinite)).toHaveLength(10);
  expect(values.slice(5)).toEqual(values.slice(0, 5));
});

test("Node's require", () => {
  expect(run("node", "--eval", `require("./src/job.js").job().then(console.log)`)).toBe(inNode.job);
  expect(run("node", "--print", `typeof require("kernreg").smooth`)).toBe("function");
});

test("a plain module script", async () => {
  await checkServer(await serveApp(".", { scripts: importMap(dist) + module("src/index.js") }), inNode.page);
});

test("a user's own worker with no bundler, under a strict policy", async () => {
  // An import map does not reach into a worker, so the package is named by its path.
  const job = readFileSync(join(app, "src/job.js"), "utf8").replace(
    /"kernreg\/?(\w*)"/g,
    (_, name) => `"${dist}/${name || "index"}.js"`,
  );
  const headers = { "content-security-policy": STRICT_POLICY };
  const server = await serveFolder(app, { files: { "/src/job.js": job }, headers });
  await checkServer(server, inNode.job, "/own-worker/");
});

test("the element's classic script, under a strict policy", async () => {
  const scripts = classic(`${dist}/kernreg-plot.js`) + module("src/after-classic.js");
  await checkServer(await serveApp(".", { scripts, policy: STRICT_POLICY }), inNode.figures);
});

test.each(pages)("$name on Vite's development server", async ({ root, result }) => {
  await checkServer(await startServer("vite", "--host", "127.0.0.1"), inNode[result], `/${root}/`);
});

test.each(pages)("$name from Vite's build, under a strict policy", async ({ root, folder, result }) => {
  runTool("vite", "build", root, "--emptyOutDir", "--outDir", join(app, "out/vite", folder));
  await checkServer(await serveApp(`out/vite/${folder}`, { policy: STRICT_POLICY }), inNode[result]);
});

test.each(pages)("$name from webpack, under a strict policy", async ({ folder, result }) => {
  const path = join(app, "out/webpack", folder);
  const config = { mode: "production", context: app, entry: `./${folder}/index.js`, output: { path } };
  const stats = await promisify(requireInApp("webpack"))(config);
  const { errors, warnings } = stats.toJson();
  const isOfSize = ({ message }) => /size limit|performance/.test(message);
  expect([...errors, ...warnings].filter((complaint) => !isOfSize(complaint))).toEqual([]);
  const page = { scripts: classic("main.js"), policy: STRICT_POLICY };
  await checkServer(await serveApp(`out/webpack/${folder}`, page), inNode[result]);
});

test.each([
  ["iife", classic],
  ["esm", module],
])("a page from esbuild, as %s", async (format, script) => {
  runTool("esbuild", "src/index.js", "--bundle", `--format=${format}`, `--outdir=out/${format}`);
  await checkServer(await serveApp(`out/${format}`, { scripts: script("index.js") }), inNode.page);
});

test("a user's own worker from esbuild", async () => {
  const entries = ["own-worker/index.js", "own-worker/worker.js"];
  runTool("esbuild", ...entries, "--bundle", "--format=esm", "--outdir=out/own-worker");
  await checkServer(await serveApp("out/own-worker", { scripts: module("index.js") }), inNode.job);
});

test("a bundle that only smooths in the worker holds no other engine", () => {
  const sizeOf = (contents) => {
    const stdin = { contents, resolveDir: app };
    const options = { stdin, bundle: true, minify: true, format: "esm", write: false };
    return requireInApp("esbuild").buildSync(options).outputFiles[0].contents.length;
  };
  // The worker serves every function of one predictor, so it holds the whole of that engine.
  expect(sizeOf(`export { smooth } from "kernreg/worker";`)).toBeLessThan(
    1.1 * sizeOf(`export * from "kernreg";`),
  );
});

test("Next.js, on the server and in the client", async () => {
  runTool("next", "build");
  const server = await startServer("next", "start", "--hostname", "127.0.0.1", "--port", "0");
  const html = await fetch(server.url).then((answer) => answer.text(), String);
  await checkServer(server, inNode.page);
  expect(html).toContain(`<p id="server">${inNode.job}</p>`);
});

test("publint finds nothing", () => {
  expect(runTool("publint", "run", tarball, "--strict")).toContain("All good");
});

test("the types resolve as the code does", () => {
  expect(runTool("attw", tarball, "--profile", "esm-only")).toContain("kernreg/worker");
});
