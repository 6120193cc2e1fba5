// Chromium, Firefox and WebKit behind one small interface, for the adoption checks and the benchmarks.
// A browser is `{ version, pid, visit(url), evaluate(function, ...args), close() }`, and shows one page.
// It also has `resize(width, height)` and, where the driver can print, `pdf()`.
// `visit` gives a list that collects the URLs which the page asks for in vain, where the driver tells.
import { execFileSync } from "node:child_process";
import { findBrowser } from "../../scripts/browser.js";
import { ensurePackages, findProgram } from "../../scripts/shell.js";

export const browserNames = ["Chromium", "Firefox", "WebKit"];

/** Far from UTC, and not by whole hours, so that nothing can depend on the zone unnoticed. */
const env = { ...process.env, TZ: "Asia/Kathmandu" };

function required(name, path) {
  if (!path) throw new Error(`Install ${name}: it is not on PATH.`);
  return path;
}

export async function launch(name) {
  ensurePackages(import.meta.dirname);
  if (name === "WebKit") {
    const driver = required("webkit2gtk-driver", findProgram("WebKitWebDriver"));
    const screen = required("xvfb", findProgram("xvfb-run"));
    return (await import("./webkit.js")).launch([screen, "--auto-servernum", driver], env);
  }
  const options =
    name === "Firefox"
      ? { browser: "firefox", executablePath: required(name, findProgram("firefox", "firefox-esr")) }
      : { executablePath: required(name, findBrowser()), args: ["--no-sandbox", "--disable-gpu"] };
  return (await import("./puppeteer.js")).launch({ ...options, env });
}

/** The memory that a browser's processes hold. */
export function residentMegabytes({ pid }) {
  const listing = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  const processes = listing.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent) =>
    processes.reduce((sum, [id, parentId, size]) => sum + (parentId === parent ? size + below(id) : 0), 0);
  return (processes.find(([id]) => id === pid)[2] + below(pid)) / 1024;
}
