import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Each export of package.json: what users import, its file's name in dist/, and its source. */
export const entryPoints = Object.entries(exports)
  .filter(([, target]) => target.types)
  .map(([subpath, target]) => ({
    specifier: `kernreg${subpath.slice(1)}`,
    name: target.default.replace(/^\.\/dist\/|\.js$/g, ""),
    source: join(root, target.types.replace("./dist/types", "web/src").replace(/\.d\.ts$/, ".ts")),
  }));
