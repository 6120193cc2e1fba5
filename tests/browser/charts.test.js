// The marks for chart libraries, against the libraries themselves.
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cases } from "./chart-cases.js";
import { launchBrowser, openPage, serveFolder } from "./support.js";

let browser, server, page, errors;

beforeAll(async () => {
  const contents = 'import { cases } from "./chart-cases.js"; globalThis.cases = cases;';
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, logLevel: "error" });
  const files = {
    "index.html": '<!doctype html><meta charset="utf-8"><script src="cases.js"></script><body>',
    "cases.js": outputFiles[0].text,
  };
  [browser, server] = await Promise.all([launchBrowser(), serveFolder("dist", { files })]);
  ({ page, errors } = await openPage(browser, server.url, { timezoneId: "Asia/Kathmandu" }));
});

afterAll(async () => {
  await browser.close();
  server.close();
});

test.each(Object.keys(cases))("%s", async (name) => {
  expect(await page.evaluate((each) => globalThis.cases[each]().then(() => "passed"), name)).toBe("passed");
  expect(errors).toEqual([]);
});
