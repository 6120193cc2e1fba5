import { findProgram, run } from "./shell.js";

/** The path of a Chromium-based browser: KERNREG_BROWSER, or one on PATH. */
export function findBrowser() {
  return process.env.KERNREG_BROWSER ?? findProgram("chromium", "chromium-browser", "google-chrome");
}

/** As findBrowser, but installs one if there is none: Debian's as root, otherwise Playwright's. */
export async function ensureBrowser() {
  if (findBrowser()) return findBrowser();
  if (process.getuid?.() === 0 && findProgram("apt-get")) {
    run("apt-get", ["update", "-q"]);
    run("apt-get", ["install", "-y", "-q", "chromium"]);
    return findBrowser();
  }
  run("npx", ["playwright-core", "install", "chromium"]);
  const { chromium } = await import("playwright-core");
  return chromium.executablePath();
}
