// Builds dist/ from web/src/ and the engine. Needs only Node. --no-types skips the declarations.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { bundleOptions } from "./bundle-options.js";
import { buildClassicScript } from "./classic-script.js";
import { entryPoints } from "./entry-points.js";
import { notices } from "./notices.js";
import { engineFolder } from "./prebuilt.js";
import { root, runTool } from "./shell.js";
import { threadScripts } from "./threads.js";

const dist = join(root, "dist");

rmSync(dist, { recursive: true, force: true });

const { outputFiles, metafile } = await build({
  ...bundleOptions,
  minifyWhitespace: false,
  write: false,
  metafile: true,
  entryPoints: Object.fromEntries(entryPoints.map(({ name, source }) => [name, source])),
  outdir: dist,
  format: "esm",
  external: ["@observablehq/plot"],
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  plugins: [...bundleOptions.plugins, threadScripts(join(dist, "chunks"))],
});

// A second pass drops the comments. The white space stays, or the PURE marks would go with it, and by those
// a user's bundler drops what is not imported.
for (const { path, text } of outputFiles) {
  writeFileSync(path, (await transform(text, { target: bundleOptions.target })).code);
}
await buildClassicScript(join(dist, "kernreg-plot.js"));

// A page reads a classic script, ours or a user's bundle, in its own charset. esbuild escapes all that is not
// ASCII but in regular expressions.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
for (const name of readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(".js"))) {
  const path = join(dist, name);
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

writeFileSync(join(dist, "NOTICES.txt"), notices(Object.keys(metafile.inputs)));

if (!process.argv.includes("--no-types")) {
  runTool("tsc", ["-p", "web", "--noEmit", "false", "--emitDeclarationOnly", "--outDir", "dist/types"]);
  // The declarations import the binding's types from beside their own folder, as the sources do.
  for (const name of readdirSync(engineFolder).filter((file) => file.endsWith(".d.ts"))) {
    cpSync(join(engineFolder, name), join(dist, "prebuilt", name));
  }
}
