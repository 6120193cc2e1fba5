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

// d3-scale can also map to colours and strings, which takes 5 kB gzipped. Our scales map to pixels.
const NUMBERS_ONLY = `
  export const interpolateNumber = (a, b) => (t) => a * (1 - t) + b * t;
  export const interpolate = interpolateNumber, interpolateRound = undefined, piecewise = undefined;
`;

const numericScales = {
  name: "numeric-scales",
  setup(bundler) {
    bundler.onResolve({ filter: /^d3-interpolate$/ }, ({ path }) => ({ path, namespace: "numbers-only" }));
    bundler.onLoad({ filter: /./, namespace: "numbers-only" }, () => ({ contents: NUMBERS_ONLY }));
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
    plugins: [...bundleOptions.plugins, ownThread, numericScales],
  });
}
