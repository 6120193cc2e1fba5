import { defineConfig } from "vitest/config";
import project from "../../vitest.config.js";

export default defineConfig({
  ...project,
  test: { include: ["tests/sql/*.check.js"], fileParallelism: false, hookTimeout: 1_800_000 },
});
