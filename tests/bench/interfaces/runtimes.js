import { root } from "../../../scripts/shell.js";
import { launch } from "../../drivers/index.js";
import { visitModule } from "../../drivers/page.js";

/** Only a page that is isolated gets a clock finer than a millisecond. */
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Node or a browser, as `{ version, measure, close }`. */
export async function startRuntime(name) {
  if (name === "Node") {
    return { version: process.versions.node, measure: (await import("./measure.js")).measure, close() {} };
  }
  const browser = await launch(name);
  const module = "/tests/bench/interfaces/measure.js";
  const server = await visitModule(browser, { folder: root, dist: "/dist", module, headers: ISOLATED });
  return {
    version: browser.version,
    measure: (task) => browser.evaluate((given) => globalThis.measure(given), task),
    close: () => browser.close().finally(server.close),
  };
}
