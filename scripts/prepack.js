// Builds dist/ for `npm pack` and `npm publish`, even in a fresh clone.
import { ensurePackages, run } from "./shell.js";

ensurePackages();
run(process.execPath, ["scripts/build-package.js"]);
