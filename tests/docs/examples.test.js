import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../browser/support.js";
import { declaredNames, manualPages, readBlocks } from "./blocks.js";
import { checkDataRecipe } from "./data-recipes.js";
import { servedFiles } from "./given/served.js";
import { checkRecipe } from "./recipes.js";
import { installLibraries, runPage } from "./runner.js";

const checks = { "docs/recipes.md": checkRecipe, "docs/data.md": checkDataRecipe };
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

const markup = manualPages().flatMap((page) => readBlocks(page, "html").map((block) => ({ page, ...block })));

test.each(markup)("the markup at $page:$line draws its figure", async ({ code }) => {
  const script = code.includes("<script") ? "" : `<script src="kernreg-plot.js"></script>`;
  const files = { ...servedFiles, "index.html": `<!doctype html><meta charset="utf-8">${script}${code}` };
  const server = await serveFolder("dist", { files });
  onTestFinished(server.close);
  const { page, errors } = await openPage(browser, server.url);
  await page.locator("kernreg-plot path.line").first().waitFor({ state: "attached" });
  expect(errors).toEqual([]);
});

test("a block leaves its imports and declarations to the next", () => {
  const code = `import a, { b as c } from "m"; import * as d from "m"; const { e, f: [, g] } = h; function i(j) {}`;
  expect(declaredNames(code)).toEqual([..."acdegi"]);
});
