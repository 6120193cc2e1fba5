import { spline } from "kernreg";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { simulate } from "../web/models/support.js";
import { seriousFindings } from "./accessibility.js";
import { open, page, soon, upload, useDemo } from "./demo-page.js";

useDemo();

/** Opens the page at an address that names columns, and gives it a file that has them. */
async function openWith(address, { X, y }) {
  await open(`#${address}`);
  const lines = Array.from(y, (value, row) => [value, ...Object.values(X).map((values) => values[row])]);
  await upload("mine.csv", Papa.unparse([["y", ...Object.keys(X)], ...lines]));
}

const heightsOfLines = () =>
  page.locator(".effects path.line").evaluateAll((paths) => paths.map((path) => path.getBBox().height));

test("three predictors rank the models, and show each one's effect", async () => {
  await openWith(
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
  await openWith("x=x0&x=x1&x=x2&y=y", data);
  expect(await page.locator(".models tbody tr").last().textContent()).toMatch(
    /^Partially linear.*"x2" is constant/,
  );
  expect(await page.locator(".models input:enabled").count()).toBe(3);
});

test("the spline is among the estimators, with its diagnostics and its code", async () => {
  const data = simulate(200, 1, ([a]) => Math.sin(2 * a));
  await openWith("x=x0&y=y&interval=0.95", data);
  await page.selectOption('select[name="estimator"]', "spline");
  await soon(() => page.url()).toContain("estimator=spline");
  await page.getByText("Residuals", { exact: true }).click();
  const { df } = spline(data.X.x0, data.y);
  await page.getByText(`${df.toFixed(1)} degrees of freedom`).waitFor();
  await page.getByRole("button", { name: "Copy code" }).click();
  expect(await page.textContent("#code")).toContain(
    'smooth(column("x0"), column("y"), {\n  estimator: "spline",\n  interval: 0.95,\n});',
  );
  expect(await page.textContent("#error")).toBe("");
});
