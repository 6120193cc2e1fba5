import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { browserSupport } from "./scripts/browser-support-rule.js";

/** What the package works without. */
const OPTIONAL_FEATURES = ["Symbol.dispose", "TouchEvent.touches", "TouchList.length"];

export default defineConfig(
  { ignores: ["build", "dist", "demo/dist", "web/prebuilt"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strict],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["web/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { kernreg: { rules: { "browser-support": browserSupport } } },
    rules: {
      "kernreg/browser-support": ["error", OPTIONAL_FEATURES],
    },
  },
);
