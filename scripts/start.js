// Serves the demo. Needs only Node.
import { ensurePackages, run, runTool } from "./shell.js";

ensurePackages();
run(process.execPath, ["scripts/build-package.js", "--no-types"]);
runTool("vite", ["demo", ...process.argv.slice(2)]);
