import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/adoption/*.check.js"],
    globalSetup: "tests/adoption/setup.js",
    // Each file starts its own browsers, and one of them measures their memory.
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
