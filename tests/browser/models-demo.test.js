import { spline } from "kernreg";
import Papa from "papaparse";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { simulate } from "../web/models/support.js";
import { seriousFindings } from "./accessibility.js";
import { serveSite } from "./site.js";
import { launchBrowser, openPage } from "./support.js";

const soon = (read) => expect.poll(read, { timeout: 60_000 });
let browser, site, page, errors;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveSite()]);
});

afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

afterAll(async () => {
  await browser.close();
  site.close();
});

/** Opens the page at an address that names columns, and gives it a file that has them. */
async function upload(address, { X, y }) {
  ({ page, errors } = await openPage(browser, `${site.url}/#${address}`));
  await page.locator("path.line").first().waitFor({ state: "attached" });
  const lines = Array.from(y, (value, row) => [value, ...Object.values(X).map((values) => values[row])]);
  const buffer = Buffer.from(Papa.unparse([["y", ...Object.keys(X)], ...lines]));
  await page.setInputFiles("#file", { name: "mine.csv", mimeType: "text/csv", buffer });
  await soon(() => page.textContent("h1")).toBe("mine.csv");
}

const heightsOfLines = () =>
  page.locator(".effects path.line").evaluateAll((paths) => paths.map((path) => path.getBBox().height));

test("three predictors rank the models, and show each one's effect", async () => {
  await upload(
    "x=x0&x=x1&x=x2&y=y",
    simulate(200, 3, ([a, b]) => a + 2 * a * b),
  );
  const ranking = await page.locator(".models tbody th").allTextContents();
  expect(ranking.slice(0, 2)).toEqual(["Kernel ridge", "Learned metric"]);
  const error = Number(await page.locator(".models tbody td").nth(1).textContent());
  expect(error).toBeGreaterThan(0.25);
  expect(error).toBeLessThan(0.45);
  await soon(heightsOfLines).toHaveLength(3);
  const [first, , idle] = await heightsOfLines();
  expect(first).toBeGreaterThan(10 * idle);

  await page.getByRole("radio", { name: "Additive" }).check();
  await soon(() => page.locator(".effects path.band").count()).toBe(3);
  expect(await page.textContent(".models h2")).toMatch(/^Additive/);
  expect(await seriousFindings(page)).toEqual([]);
});

test("a model that refuses the data says why, and the others are still ranked", async () => {
  const data = simulate(80, 3, ([a]) => a);
  data.X.x2.fill(1);
  await upload("x=x0&x=x1&x=x2&y=y", data);
  expect(await page.locator(".models tbody tr").last().textContent()).toMatch(
    /^Partially linear.*"x2" is constant/,
  );
  expect(await page.locator(".models input:enabled").count()).toBe(3);
});

test("the spline is among the estimators, with its diagnostics and its code", async () => {
  const data = simulate(200, 1, ([a]) => Math.sin(2 * a));
  await upload("x=x0&y=y&interval=0.95", data);
  await page.selectOption('select[name="estimator"]', "spline");
  await soon(() => page.url()).toContain("estimator=spline");
  await page.getByText("Residuals", { exact: true }).click();
  const { df } = spline(data.X.x0, data.y);
  await page.getByText(`${df.toFixed(1)} degrees of freedom`).waitFor();
  await page.getByRole("button", { name: "Copy code" }).click();
  expect(await page.textContent("#code")).toContain(
    'spline(column("x0"), column("y"), {\n  interval: 0.95,\n});',
  );
  expect(await page.textContent("#error")).toBe("");
});
