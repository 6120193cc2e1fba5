// Records the results again: all of them, or those of the test files under the given paths.
import { runTool } from "../../scripts/shell.js";

const paths = process.argv.length > 2 ? process.argv.slice(2) : ["tests/recorded"];
runTool("vitest", ["run", ...paths], { env: { ...process.env, KERNREG_RECORD: "1" } });
