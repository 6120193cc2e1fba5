// Builds dist/ from web/src/ and the engine. Needs only Node. --no-types skips the declarations.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { entryPoints } from "./entry-points.js";
import { engineFolder } from "./prebuilt.js";
import { root, runTool } from "./shell.js";

const dist = join(root, "dist");

const engineAlias = {
  name: "engine",
  setup(bundler) {
    bundler.onResolve({ filter: /\/prebuilt\// }, ({ path }) => ({
      path: join(engineFolder, path.split("/").at(-1)),
    }));
  },
};

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: "es2022",
  plugins: [engineAlias],
  // Emscripten's glue reads it for a .wasm file that we inline, and bundlers would go looking for that.
  define: { "import.meta.url": '""' },
};

rmSync(dist, { recursive: true, force: true });

await build({
  ...shared,
  entryPoints: Object.fromEntries(entryPoints.map(({ name, source }) => [name, source])),
  outdir: dist,
  format: "esm",
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
});

if (!process.argv.includes("--no-types")) {
  runTool("tsc", ["-p", "web", "--noEmit", "false", "--emitDeclarationOnly", "--outDir", "dist/types"]);
  // The declarations import the binding's types from beside their own folder, as the sources do.
  for (const name of readdirSync(engineFolder).filter((file) => file.endsWith(".d.ts"))) {
    cpSync(join(engineFolder, name), join(dist, "prebuilt", name));
  }
}
