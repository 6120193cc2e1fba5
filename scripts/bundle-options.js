import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OLDEST_BROWSERS } from "./browsers.js";
import { respellWasm } from "./embed-wasm.js";
import { engineFolder } from "./prebuilt.js";
import { root } from "./shell.js";

const engineAlias = {
  name: "engine",
  setup(bundler) {
    bundler.onResolve({ filter: /\/prebuilt\// }, ({ path }) => ({
      path: join(engineFolder, path.split("/").at(-1)),
      pluginData: "engine",
    }));
    bundler.onLoad({ filter: /\.js$/ }, ({ path, pluginData }) => {
      if (pluginData !== "engine") return null;
      // Emscripten's glue reads its own URL for a .wasm file that we inline, and bundlers would go looking for that.
      const glue = readFileSync(path, "utf8").replaceAll("import.meta.url", '""');
      return { contents: respellWasm(glue) };
    });
  },
};

/** What every bundle of the package tells esbuild. */
export const bundleOptions = {
  absWorkingDir: root,
  bundle: true,
  minifyIdentifiers: true,
  minifySyntax: true,
  minifyWhitespace: true,
  target: ["es2022", ...Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(""))],
  plugins: [engineAlias],
};
