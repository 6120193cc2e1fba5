import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { ensurePackages, root } from "../../scripts/shell.js";
import { openPage, serveFolder } from "../browser/support.js";
import { declaredNames, readBlocks } from "./blocks.js";
import { servedFiles } from "./given/served.js";

const here = import.meta.dirname;
const libraries = join(here, "libraries");
const HTML = `<!doctype html><link rel="icon" href="data:,"><div id="chart"></div><div><canvas></canvas></div>`;

export function installLibraries() {
  ensurePackages(libraries);
}

/** A module that makes global what the page's examples take for granted. */
function givenModule(name) {
  const files = ["common", name].map((file) => join(here, "given", `${file}.js`)).filter(existsSync);
  const lines = files.map((file) => `Object.assign(globalThis, await import(${JSON.stringify(file)}));`);
  return lines.join("\n");
}

function runInNode(folder, { code, line }) {
  const files = { ...servedFiles, [`node-${line}.js`]: `await import("./given.js");\n${code}` };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  execFileSync(process.execPath, [`node-${line}.js`], { cwd: folder, stdio: "pipe" });
}

/** As in Vite, "a/file?url" gives the address at which that file is served. */
const urlImports = {
  name: "url-imports",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules/ }, ({ path, suffix }) =>
      suffix === "?url" ? { contents: readFileSync(path), loader: "file" } : null,
    );
    bundler.onResolve({ filter: /\?url$/ }, ({ path }) => ({
      path: join(libraries, "node_modules", path.replace("?url", "")),
      suffix: "?url",
    }));
  },
};

/** Each block is a module of its own, which leaves its names to the blocks below. */
async function bundle(folder, blocks) {
  for (const { code, line } of blocks) {
    const names = declaredNames(code).join(", ");
    writeFileSync(join(folder, `${line}.jsx`), `${code}\n;Object.assign(globalThis, { ${names} });`);
  }
  await build({
    entryPoints: ["given.js", ...blocks.map(({ line }) => `${line}.jsx`)],
    absWorkingDir: folder,
    outdir: "site",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    nodePaths: [join(libraries, "node_modules")],
    plugins: [urlImports],
    logLevel: "error",
  });
}

/**
 * Runs a page's blocks on the built package: in Node those that import from it, and the rest in turn in one
 * tab. `afterBlock(tab, code)` may look at what each has drawn. Gives the failures.
 */
export async function runPage(browser, page, afterBlock) {
  const name = basename(page, ".md");
  const folder = join(root, "build/docs", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "given.js"), givenModule(name));

  const blocks = readBlocks(page);
  const needsNode = ({ code }) => /from "node:/.test(code);
  await bundle(
    folder,
    blocks.filter((block) => !needsNode(block)),
  );

  const server = await serveFolder(join(folder, "site"), { files: { ...servedFiles, "index.html": HTML } });
  const { page: tab, errors } = await openPage(browser, server.url);
  const failures = [];
  try {
    await tab.evaluate(`import("/given.js").then(() => {})`);
    for (const block of blocks) {
      try {
        if (needsNode(block)) runInNode(folder, block);
        else await tab.evaluate(`import("/${block.line}.js").then(() => {})`);
        await afterBlock?.(tab, block.code);
      } catch (error) {
        errors.push(error.message);
      }
      failures.push(...errors.splice(0).map((message) => `${page}:${block.line}: ${message}`));
    }
    return failures;
  } finally {
    await tab.close();
    server.close();
  }
}
