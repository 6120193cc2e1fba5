// Usage: build-engine.js [module ...] builds into build/engine/; --refresh also updates web/prebuilt/.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./cmake.js";
import { refreshPrebuilt } from "./prebuilt.js";
import { ensurePackages } from "./shell.js";

const { values, positionals } = parseArgs({
  options: { refresh: { type: "boolean" } },
  allowPositionals: true,
});

ensurePackages();
const folder = build("wasm", values.refresh ? [] : positionals);
if (values.refresh) refreshPrebuilt(join(folder, "engine"));
