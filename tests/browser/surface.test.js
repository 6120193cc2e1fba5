import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { contourLines } from "../../demo/src/surface/contours.js";
import { root } from "../../scripts/shell.js";
import { launchBrowser, openPage, serveFolder } from "./support.js";

test("contours follow their level, and stop at the edges and at blanks", () => {
  const [width, height] = [10, 9];
  const values = new Float64Array(width * height).map((_, index) =>
    Math.floor(index / width) === 4 ? NaN : index % width,
  );
  const lines = contourLines({ values, width, height }, [3.25]);
  expect(lines.flatMap(({ places }) => places).every(([across]) => across === 3.25)).toBe(true);
  const spans = lines.map(({ places }) =>
    places
      .map(([, up]) => up)
      .sort()
      .join(""),
  );
  expect(spans.sort()).toEqual(["0123", "5678"]);
});

const outDir = mkdtempSync(join(tmpdir(), "kernreg-surface-"));
let browser, server;

beforeAll(async () => {
  await build({ root: join(root, "demo"), logLevel: "error", build: { outDir, emptyOutDir: true } });
  [browser, server] = await Promise.all([launchBrowser(), serveFolder(outDir)]);
});

afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(outDir, { recursive: true });
});

test("a second predictor gives a heat map that is blank inside a ring of rows", async () => {
  const { page, errors } = await openPage(browser, `${server.url}/`);
  const lines = Array.from({ length: 900 }, (_, row) => {
    const [east, north] = [Math.cos(row), Math.sin(row)].map((value) => (0.8 + (row % 7) / 30) * value);
    return `${east},${10 + 3 * east},${north}`;
  });
  const buffer = Buffer.from(["east,height,<b>north</b>", ...lines].join("\n"));
  await page.locator("#file").setInputFiles({ name: "ring.csv", mimeType: "text/csv", buffer });
  await page.getByText("900 rows").waitFor();

  const second = page.locator('select[name="Predictor 2"]');
  await second.selectOption("<b>north</b>");
  await page.getByRole("img", { name: "height by east and <b>north</b>, from 7" }).waitFor();
  expect(await page.locator(".contour").count()).toBeGreaterThan(4);

  const readout = () => page.locator(".heat-map-readout").textContent();
  await page.locator(".heat-map").press("ArrowRight");
  expect(await readout()).toMatch(/no rows near$/);
  for (let step = 0; step < 35; step++) await page.keyboard.press("ArrowRight");
  const [, east, height] = /^east ([\d.]+),.*height ([\d.]+)$/.exec(await readout()).map(Number);
  expect(height).toBeCloseTo(10 + 3 * east, 1);

  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download surface").click(),
  ]);
  expect(
    readFileSync(await saved.path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(1 + 160 * 100);

  await second.selectOption("");
  await page.locator(".heat-map").waitFor({ state: "detached" });
  expect(errors).toEqual([]);
});
