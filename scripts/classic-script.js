import { join } from "node:path";
import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.js";
import { root } from "./shell.js";

const ownThread = {
  name: "own-thread",
  setup(bundler) {
    const path = join(root, "web/src/element/own-thread.ts");
    bundler.onResolve({ filter: /\/core-thread\.js$/ }, () => ({ path }));
  },
};

/** Bundles the element, with the engine, for a plain script tag. */
export function buildClassicScript(outfile) {
  return build({
    ...bundleOptions,
    entryPoints: ["web/src/element/classic.ts"],
    outfile,
    format: "iife",
    banner: { js: "/*! kernreg, MIT licence. Holds d3 (ISC) and Papa Parse (MIT): see NOTICES.txt. */" },
    plugins: [...bundleOptions.plugins, ownThread],
  });
}
