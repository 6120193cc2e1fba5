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

/** A plugin that puts `contents` in the place of the modules whose paths match. */
function replacing(filter, namespace, contents) {
  return {
    name: namespace,
    setup(bundler) {
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
      bundler.onLoad({ filter: /./, namespace }, () => ({ contents }));
    },
  };
}

// d3-scale can also map to colours and strings, which takes 5 kB gzipped. Our scales map to pixels.
const NUMBERS_ONLY = `
  export const interpolateNumber = (a, b) => (t) => a * (1 - t) + b * t;
  export const interpolate = interpolateNumber, interpolateRound = undefined, piecewise = undefined;
`;

const numericScales = replacing(/^d3-interpolate$/, "numbers-only", NUMBERS_ONLY);

/** Bundles the element, with the engine, for a plain script tag. */
export function buildClassicScript(outfile) {
  return build({
    ...bundleOptions,
    entryPoints: ["web/src/element/classic.ts"],
    outfile,
    format: "iife",
    banner: {
      js: "/*! kernreg, MIT licence. Holds d3 (ISC), Papa Parse, chardet and others (MIT): see NOTICES.txt. */",
    },
    plugins: [...bundleOptions.plugins, ownThread, numericScales],
  });
}
