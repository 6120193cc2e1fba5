import { spawn } from "node:child_process";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const PATIENCE_MS = 300_000;

/** `command` starts WebKitWebDriver on a screen, since WebKitGTK has no headless mode. */
export async function launch([program, ...args], env) {
  const port = await findFreePort("127.0.0.1");
  const url = `http://127.0.0.1:${port}`;
  // In a process group of its own, so that the screen, the driver and the browser end together.
  const { pid } = spawn(program, [...args, "--host=127.0.0.1", `--port=${port}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  const stop = () => process.kill(-pid);
  try {
    await waitForServer(url, 60_000);
    const timeouts = { script: PATIENCE_MS, pageLoad: PATIENCE_MS };
    const capabilities = { browserName: "MiniBrowser", timeouts };
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    return {
      version: (await driver.getCapabilities()).getBrowserVersion(),
      pid,
      visit: (address) => driver.get(address).then(() => []),
      evaluate: (job, ...values) => driver.executeScript(job, ...values),
      resize: (width, height) => driver.manage().window().setRect({ width, height }),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
