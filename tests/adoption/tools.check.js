// The packed tarball under the tools that users have, with no configuration: `npm run test:adoption`.
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveFolder } from "../browser/support.js";
import { app, installPackage, launchBrowsers, run, runTool, requireInApp, startServer } from "./app.js";

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
let tarball, browsers, inNode;

beforeAll(async () => {
  tarball = installPackage();
  inNode = run("node", "--eval", `import("./src/job.js").then(({ job }) => job()).then(console.log)`);
  browsers = await launchBrowsers();
});
afterAll(() => Promise.all(Object.values(browsers ?? {}).map((browser) => browser.close())));

/** Every browser must show Node's very numbers, and find every file that it asks for. */
async function checkServer(server) {
  try {
    for (const [name, browser] of Object.entries(browsers)) {
      const page = await browser.newPage();
      const missing = [];
      page.on("response", (answer) => answer.status() === 404 && missing.push(answer.url()));
      await page.goto(server.url, { timeout: 120_000 });
      const output = await page.waitForFunction(() => document.querySelector("output")?.textContent, {
        timeout: 120_000,
      });
      expect(await output.jsonValue(), name).toBe(inNode);
      expect(
        missing.filter((url) => !url.endsWith("favicon.ico")),
        name,
      ).toEqual([]);
      await page.close();
    }
  } finally {
    await server.close();
  }
}

async function checkFolder(folder, { script, policy }) {
  const files = script && { "/index.html": `<!doctype html><output></output>${script}` };
  const headers = policy && { "content-security-policy": policy };
  await checkServer(await serveFolder(join(app, folder), { files, headers }));
}

test("Node's import gives one curve on both threads", () => {
  const values = inNode.split(" ").map(Number);
  expect(values.filter(Number.isFinite)).toHaveLength(10);
  expect(values.slice(5)).toEqual(values.slice(0, 5));
});

test("Node's require", () => {
  expect(run("node", "--eval", `require("./src/job.js").job().then(console.log)`)).toBe(inNode);
  expect(run("node", "--print", `typeof require("kernreg").smooth`)).toBe("function");
});

test("a plain module script", async () => {
  const imports = { kernreg: "/node_modules/kernreg/dist/index.js" };
  for (const name of ["table", "worker"])
    imports[`kernreg/${name}`] = `/node_modules/kernreg/dist/${name}.js`;
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  await checkFolder(".", { script: `${map}<script type="module" src="src/index.js"></script>` });
});

test("Vite's development server", async () => {
  await checkServer(await startServer("vite", "--host", "127.0.0.1"));
});

test("Vite's build, under a strict policy", async () => {
  runTool("vite", "build", "--outDir", "out/vite");
  await checkFolder("out/vite", { policy: STRICT });
});

test.each(["index", "with-own-worker"])("webpack on %s.js, under a strict policy", async (entry) => {
  const path = join(app, "out/webpack", entry);
  const config = { mode: "production", context: app, entry: `./src/${entry}.js`, output: { path } };
  const stats = await new Promise((resolve, reject) => {
    requireInApp("webpack")(config, (error, result) => (error ? reject(error) : resolve(result)));
  });
  const { errors, warnings } = stats.toJson();
  expect([...errors, ...warnings].filter(({ message }) => !/size limit|performance/.test(message))).toEqual(
    [],
  );
  await checkFolder(`out/webpack/${entry}`, { script: `<script src="main.js"></script>`, policy: STRICT });
});

test.each([
  ["iife", `<script src="index.js"></script>`],
  ["esm", `<script type="module" src="index.js"></script>`],
])("esbuild, as %s", async (format, script) => {
  runTool("esbuild", "src/index.js", "--bundle", `--format=${format}`, `--outdir=out/${format}`);
  await checkFolder(`out/${format}`, { script });
});

test("a bundle that only smooths in the worker holds no other engine", () => {
  const sizeOf = (entry) => {
    const stdin = { contents: `export { smooth } from "${entry}";`, resolveDir: app };
    const options = { stdin, bundle: true, minify: true, format: "esm", write: false };
    return requireInApp("esbuild").buildSync(options).outputFiles[0].contents.length;
  };
  expect(sizeOf("kernreg/worker")).toBeLessThan(1.2 * sizeOf("kernreg"));
});

test("Next.js, on the server and in the client", async () => {
  runTool("next", "build");
  const server = await startServer("next", "start", "--hostname", "127.0.0.1", "--port", "0");
  const html = await fetch(server.url).then((answer) => answer.text(), String);
  await checkServer(server);
  expect(html).toContain(`<p id="server">${inNode}</p>`);
});

test("publint finds nothing", () => {
  expect(runTool("publint", "run", tarball, "--strict")).toContain("All good");
});

test("the types resolve as the code does", () => {
  expect(runTool("attw", tarball, "--profile", "esm-only")).toContain("kernreg/worker");
});
