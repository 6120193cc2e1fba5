import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../browser/support.js";
import { declaredNames, manualPages, readBlocks } from "./blocks.js";
import { checkRecipe } from "./recipes.js";
import { installLibraries, runPage } from "./runner.js";

const checks = { "docs/recipes.md": checkRecipe };
let browser;

beforeAll(async () => {
  installLibraries();
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

test.each(manualPages().filter((page) => readBlocks(page).length > 0))(
  "the examples of %s run",
  async (page) => {
    expect(await runPage(browser, page, checks[page])).toEqual([]);
  },
);

test("a block leaves its imports and declarations to the next", () => {
  const code = `import a, { b as c } from "m"; import * as d from "m"; const { e, f: [, g] } = h; function i(j) {}`;
  expect(declaredNames(code)).toEqual([..."acdegi"]);
});
