import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/shell.js";

test("an outside CMake project links the C++ library, with the system's own compiler", () => {
  const folder = mkdtempSync(join(tmpdir(), "kernreg-cmake-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync("cmake", [
    "-S",
    join(import.meta.dirname, "cmake-app"),
    "-B",
    folder,
    `-DKERNREG_DIR=${root}`,
  ]);
  execFileSync("cmake", ["--build", folder, "-j", "2"]);
  expect(String(execFileSync(join(folder, "app")))).toBe("201.000000");
}, 900_000);
