import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/adoption/*.check.js"], testTimeout: 600_000, hookTimeout: 900_000 },
});
