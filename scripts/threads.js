// Bundles each module of web/src/worker/threads/ as a worker's self-contained script.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.js";
import { root } from "./shell.js";

async function bundleThread(name) {
  const entryPoints = [join(root, "web/src/worker/threads", `${name}.ts`)];
  const { outputFiles } = await build({ ...bundleOptions, entryPoints, format: "iife", write: false });
  return outputFiles[0].text;
}

// Written as Vite and webpack expect it, so that they copy the file. The text is for where none can be run.
const locator = (name) => `
  export const url = () => new URL("./${name}.thread.js", import.meta.url);
  export const source = () => import("${name}-source?text");
`;

/**
 * An esbuild plugin by which "./threads/NAME.js?script" gives a `Script` (see web/src/worker/launch.ts).
 * It writes each script into `folder`, which must be that of the chunks.
 */
export function threadScripts(folder) {
  return {
    name: "threads",
    setup(bundler) {
      const scripts = new Map();
      bundler.onResolve({ filter: /\?script$/ }, ({ path }) => ({
        path: basename(path, ".js?script"),
        namespace: "script",
      }));
      bundler.onResolve({ filter: /-source\?text$/ }, ({ path }) => ({
        path: path.replace("?text", ""),
        namespace: "text",
      }));
      bundler.onLoad({ filter: /./, namespace: "script" }, async ({ path: name }) => {
        const script = await bundleThread(name);
        scripts.set(`${name}-source`, script);
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, `${name}.thread.js`), script);
        return { contents: locator(name) };
      });
      bundler.onLoad({ filter: /./, namespace: "text" }, ({ path }) => ({
        contents: scripts.get(path),
        loader: "text",
      }));
    },
  };
}

/** The same for Vitest, which runs the sources in Node and so needs the text alone. */
export const threadScriptsForTests = {
  name: "threads",
  enforce: "pre",
  resolveId: (id) => (id.endsWith("?script") ? `\0thread:${basename(id, ".js?script")}` : null),
  async load(id) {
    if (!id.startsWith("\0thread:")) return null;
    const script = await bundleThread(id.split(":")[1]);
    return `export const source = async () => ({ default: ${JSON.stringify(script)} });`;
  },
};
