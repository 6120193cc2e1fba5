import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/shell.js";

const app = join(import.meta.dirname, "cmake-app");

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "kernreg-cmake-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function build(source, settings, target) {
  const folder = scratchFolder();
  execFileSync("cmake", ["-S", source, "-B", folder, ...settings]);
  execFileSync("cmake", ["--build", folder, "-j", "2", "--target", target]);
  return folder;
}

const runApp = (setting) => String(execFileSync(join(build(app, [setting], "app"), "app")));

test("an outside CMake project builds the C++ library, with the system's own compiler", () => {
  expect(runApp(`-DKERNREG_DIR=${root}`)).toBe("201.000000");
}, 900_000);

test("an outside CMake project finds the installed library", () => {
  const prefix = scratchFolder();
  execFileSync("cmake", ["--install", build(root, [], "kernreg_core"), "--prefix", prefix]);
  expect(runApp(`-DCMAKE_PREFIX_PATH=${prefix}`)).toBe("201.000000");
}, 900_000);
