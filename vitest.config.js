import { defineConfig } from "vitest/config";
import { entryPoints } from "./scripts/entry-points.js";
import { engineFolder } from "./scripts/prebuilt.js";
import { threadScriptsForTests } from "./scripts/threads.js";

export default defineConfig({
  plugins: [threadScriptsForTests],
  resolve: {
    alias: [
      ...entryPoints.map(({ specifier, source }) => ({
        find: new RegExp(`^${specifier}$`),
        replacement: source,
      })),
      { find: /^[./]+\/prebuilt\//, replacement: `${engineFolder}/` },
    ],
  },
  test: {
    include: ["tests/**/*.test.js"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
