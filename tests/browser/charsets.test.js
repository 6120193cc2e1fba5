import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "./support.js";

let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** The path of the curve that the classic script draws where the page and its files are said to be in this charset. */
async function curveOn(charset) {
  const rows = Array.from({ length: 40 }, (_, i) => `${i},${(i - 20) ** 3}`.replace("-", "−"));
  const files = {
    "index.html": `<!doctype html><script src="kernreg-plot.js"></script><kernreg-plot src="a.csv" x="a" y="b"></kernreg-plot>`,
    "a.csv": `a,b\n${rows.join("\n")}`,
  };
  const server = await serveFolder("dist", {
    files,
    headers: { "content-type": `text/html; charset=${charset}` },
  });
  onTestFinished(server.close);
  const { page, errors } = await openPage(browser, server.url);
  const path = await page.locator("kernreg-plot path.line").first().getAttribute("d");
  expect(errors).toEqual([]);
  return path;
}

test.each(["windows-1252", "shift_jis"])(
  "a page in %s reads a minus sign as one in UTF-8 does",
  async (charset) => {
    expect(await curveOn(charset)).toBe(await curveOn("utf-8"));
  },
);
