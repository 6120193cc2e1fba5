import { readFileSync } from "node:fs";
import { join } from "node:path";
import { engineFolder } from "./prebuilt.js";
import { root } from "./shell.js";

const engineAlias = {
  name: "engine",
  setup(bundler) {
    bundler.onResolve({ filter: /\/prebuilt\// }, ({ path }) => ({
      path: join(engineFolder, path.split("/").at(-1)),
      pluginData: "engine",
    }));
    // Emscripten's glue reads its own URL for a .wasm file that we inline, and bundlers would go looking for that.
    bundler.onLoad({ filter: /\.js$/ }, ({ path, pluginData }) =>
      pluginData === "engine"
        ? { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", '""') }
        : null,
    );
  },
};

/** What every bundle of the package tells esbuild. */
export const bundleOptions = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: "es2022",
  plugins: [engineAlias],
};
