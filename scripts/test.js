// Builds everything from source and runs every test, setting up what is missing.
import { join } from "node:path";
import { ensureBrowser } from "./browser.js";
import { build } from "./cmake.js";
import { stalePrebuilt } from "./prebuilt.js";
import { ensurePackages, run, runTool } from "./shell.js";

ensurePackages();
const browser = await ensureBrowser();

const stale = stalePrebuilt(join(build("wasm"), "engine"));
if (stale.length > 0) {
  console.error(
    `web/prebuilt/ is not what the sources build (${stale.join(", ")}): run \`npm run build:engine\`.`,
  );
  if (process.env.CI) process.exit(1);
}

run(process.execPath, ["scripts/test-native.js"]);

const env = { ...process.env, KERNREG_ENGINE: "build/engine", KERNREG_BROWSER: browser };
run(process.execPath, ["scripts/build-package.js"], { env });
runTool("vitest", ["run"], { env });
