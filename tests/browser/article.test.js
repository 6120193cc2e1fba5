import { afterAll, beforeAll, expect, test } from "vitest";
import { allDrawn } from "./figure/printing.js";
import { pagesOf } from "./figure/serve.js";
import { serveSite } from "./site.js";
import { launchBrowser, openPage } from "./support.js";

let browser, site, page;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveSite()]);
  ({ page } = await openPage(browser, `${site.url}/article.html`, {
    viewport: { width: 1600, height: 800 },
  }));
  await page.evaluate(allDrawn);
});

afterAll(async () => {
  await browser.close();
  site.close();
});

test("the article prints its figures without being scrolled, and each has a name of its own", async () => {
  const text = pagesOf(await page.pdf({ format: "A4" })).join("");
  expect(text.match(/Truth +Estimate/g)).toHaveLength(5);
  expect(text).toMatch(/1880 .* 1960/);
  const names = await page
    .locator(".frame")
    .evaluateAll((all) => all.map((each) => each.getAttribute("aria-label")));
  expect(new Set(names).size).toBe(10);
});

test("halving the bandwidth does to the bias what the text says", async () => {
  expect(await page.locator("main").innerText()).toContain(
    "from 1 to 0.5 cuts the bias here to about a third",
  );
  const path = await page.locator("#tradeoff .short path.line").nth(1).getAttribute("d");
  const heights = path.split("L").map((vertex) => parseFloat(vertex.split(",")[1]));
  // The first vertex is all but 0, and six of them double the bandwidth.
  const [narrow, wide] = [12, 18].map((vertex) => heights[0] - heights[vertex]);
  expect(Math.sqrt(narrow / wide)).toBeCloseTo(1 / 3, 1);
});

test.each(["100%", "200%"])("it fits 320 px with text at %s", async (size) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.evaluate((fontSize) => (document.documentElement.style.fontSize = fontSize), size);
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { timeout: 9000 })
    .toBe(320);
});
