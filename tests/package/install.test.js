// Installs the package as a user would, in an empty folder and with no C++ toolchain, and runs it.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { entryPoints } from "../../scripts/entry-points.js";
import { findProgram, root } from "../../scripts/shell.js";
import { launchBrowser, openPage, serveFolder, STRICT_POLICY } from "../browser/support.js";
import { largestDifference } from "../web/support/numbers.js";
import { referenceCurve } from "../web/support/reference.js";
import { sample } from "./app/answers.js";
import { copyRepository } from "./repository.js";

/** All that is on the user's PATH. git's own scripts need the last four. */
const USER_PROGRAMS = ["node", "npm", "git", "sh", "sed", "basename", "uname"];

const scratch = mkdtempSync(join(tmpdir(), "kernreg-install-"));
const repository = join(scratch, "repository");
const programs = join(scratch, "bin");
let browser;

/** Runs a program with no compiler on PATH, and with only the committed engine. */
function runAsUser(cwd, program, ...args) {
  const env = { ...process.env, PATH: programs, KERNREG_ENGINE: undefined, NODE_ENV: undefined };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const sources = {
  tarball() {
    symlinkSync(join(root, "node_modules"), join(repository, "node_modules"));
    runAsUser(repository, "npm", "pack", "--pack-destination", scratch);
    const name = readdirSync(scratch).find((file) => file.endsWith(".tgz"));
    return [join(scratch, name)];
  },
  git: () => ["--allow-git=root", `git+${pathToFileURL(repository)}`],
};

beforeAll(async () => {
  mkdirSync(programs);
  for (const name of USER_PROGRAMS) symlinkSync(findProgram(name), join(programs, name));
  copyRepository(repository);
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true, force: true });
});

async function answersInBrowser(folder, policy) {
  const server = await serveFolder(folder, { headers: { "content-security-policy": policy } });
  try {
    const { page, errors } = await openPage(browser, server.url);
    expect(errors).toEqual([]);
    return JSON.parse(await page.textContent("output"));
  } finally {
    server.close();
  }
}

describe.each(Object.keys(sources))("installed from %s", (source) => {
  const app = join(scratch, `app-${source}`);
  const runModule = (code) => runAsUser(app, "node", "--input-type=module", "--eval", code);
  let inNode;

  beforeAll(() => {
    mkdirSync(app);
    runAsUser(app, "npm", "init", "--yes");
    runAsUser(app, "npm", "pkg", "set", "type=module");
    runAsUser(app, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...sources[source]());
    cpSync(join(import.meta.dirname, "app"), app, { recursive: true });
    inNode = JSON.parse(runAsUser(app, "node", "in-node.js"));
  });

  test("gives the right curve in Node, even after refusing bad input", () => {
    expect(inNode.refusal).toBe("invalid-data");
    const expected = referenceCurve(sample, inNode.x, { bandwidth: 0.1 });
    expect(largestDifference(inNode.once, expected)).toBeLessThan(1e-9);
    expect(largestDifference(inNode.prepared, expected)).toBeLessThan(1e-9);
  });

  test("holds only the built package and its notes", () => {
    const files = readdirSync(join(app, "node_modules/kernreg"));
    expect(files.sort()).toEqual(["CHANGELOG.md", "LICENSE", "README.md", "dist", "package.json"]);
  });

  test("lets Node import every entry point, which starts no WebAssembly", () => {
    // This one imports an optional peer, which the app does not have.
    const standalone = entryPoints.filter(({ name }) => name !== "observable-plot");
    const count = runModule(`
      globalThis.WebAssembly.Module = globalThis.WebAssembly.Instance = undefined;
      const specifiers = ${JSON.stringify(standalone.map(({ specifier }) => specifier))};
      console.log((await Promise.all(specifiers.map((specifier) => import(specifier)))).length);`);
    expect(Number(count)).toBe(standalone.length);
  });

  test("has types that accept right calls and reject wrong ones", () => {
    const compiler = join(root, "node_modules/typescript/bin/tsc");
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
    expect(runAsUser(app, "node", compiler, ...flags, "types.ts")).toBe("");
  });

  test("gives Node's very bits in Chromium, unbundled and under a strict policy", async () => {
    expect(await answersInBrowser(app, STRICT_POLICY)).toEqual(inNode);
  });

  test("does so too after Vite has bundled it with no configuration", async () => {
    await build({ root: app, configFile: false, logLevel: "error" });
    expect(await answersInBrowser(join(app, "dist"), STRICT_POLICY)).toEqual(inNode);
  });

  test("says what to add to a policy that forbids WebAssembly", async () => {
    const { code, message } = await answersInBrowser(app, "default-src 'self'");
    expect(code).toBe("unsupported-environment");
    expect(message).toContain("'wasm-unsafe-eval'");
  });
});
