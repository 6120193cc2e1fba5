import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { serveFolder } from "../browser/support.js";

/** A user's project, with its own tools. It is kept between runs, to spare their installation. */
export const app = join(root, "build/adoption");
/** Where a server of the app has the installed package. */
export const dist = "/node_modules/kernreg/dist";
export const tarball = join(app, "kernreg.tgz");
export const requireInApp = createRequire(join(app, "package.json"));

const env = { ...process.env, NODE_ENV: undefined, NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1" };
const toolPath = (name) => join(app, "node_modules/.bin", name);

export function run(program, ...args) {
  try {
    return execFileSync(program, args, { cwd: app, env, encoding: "utf8", stdio: "pipe" }).trim();
  } catch (error) {
    throw new Error(`${program} ${args.join(" ")}\n${error.stdout}${error.stderr}`, { cause: error });
  }
}

export function runTool(name, ...args) {
  return run(toolPath(name), ...args);
}

/** Packs the package and installs it in the app. */
export function installPackage() {
  mkdirSync(app, { recursive: true });
  cpSync(join(import.meta.dirname, "app"), app, { recursive: true });
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund"];
  if (!existsSync(join(app, "node_modules"))) run("npm", "ci", ...quietly);
  renameSync(join(app, run("npm", "pack", root).split("\n").at(-1)), tarball);
  for (const stale of ["kernreg", ".vite"])
    rmSync(join(app, "node_modules", stale), { recursive: true, force: true });
  run("npm", "install", "--no-save", ...quietly, tarball);
}

/** Starts a tool that serves on the loopback interface: `{ url, close }`. */
export async function startServer(name, ...args) {
  const child = spawn(toolPath(name), args, { cwd: app, env, stdio: ["ignore", "pipe", "inherit"] });
  let output = "";
  const url = await new Promise((resolve, reject) => {
    child.on("exit", () => reject(new Error(`${name} ended: ${output}`)));
    child.stdout.on("data", (text) => {
      const match = /http:\/\/127\.0\.0\.1:\d+/.exec((output += text));
      if (match) resolve(match[0]);
    });
  });
  return { url, close: () => child.kill() && once(child, "exit") };
}

/** Serves a folder of the app. `scripts`, if given, make up its page. */
export function serveApp(folder, { scripts, policy }) {
  const files = scripts && {
    "/index.html": `<!doctype html><meta charset="utf-8"><output></output>${scripts}`,
  };
  const headers = policy && { "content-security-policy": policy };
  return serveFolder(join(app, folder), { files, headers });
}
