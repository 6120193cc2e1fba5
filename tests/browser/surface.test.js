import { mkdtempSync, rmSync } from "node:fs";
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
  const lib = {
    entry: join(root, "demo/src/surface/surface-view.ts"),
    formats: ["es"],
    fileName: "view",
    cssFileName: "view",
  };
  await build({
    root: join(root, "demo"),
    configFile: false,
    logLevel: "error",
    build: { outDir, emptyOutDir: true, lib },
  });
  const files = { "/index.html": '<!doctype html><link rel="stylesheet" href="view.css"><body>' };
  [browser, server] = await Promise.all([launchBrowser(), serveFolder(outDir, { files })]);
});

afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(outDir, { recursive: true });
});

test("a second predictor gives a heat map that is blank inside a ring of rows", async () => {
  const { page, errors } = await openPage(browser, `${server.url}/`);
  await page.evaluate(async (path) => {
    const { SurfaceView } = await new Function("path", "return import(path)")(path);
    const column = (name, valueAt) => ({
      name,
      type: "number",
      values: new Float64Array(900).map((_, row) => valueAt(row)),
    });
    const x = column("east", (row) => (0.8 + (row % 7) / 30) * Math.cos(row));
    const north = column("<b>north</b>", (row) => (0.8 + (row % 7) / 30) * Math.sin(row));
    const y = column("height", (row) => 10 + 3 * x.values[row]);
    new SurfaceView(document.body).setData({ columns: [x, north, y], x, y });
  }, "/view.js");

  await page.getByLabel("Second predictor").selectOption("<b>north</b>");
  await page.getByRole("img", { name: "height by east and <b>north</b>, from 7" }).waitFor();
  expect(await page.locator(".contour").count()).toBeGreaterThan(4);

  const readout = () => page.locator(".heat-map-readout").textContent();
  await page.locator(".heat-map").press("ArrowRight");
  expect(await readout()).toMatch(/no rows near$/);
  for (let step = 0; step < 35; step++) await page.keyboard.press("ArrowRight");
  const [, east, height] = /^east ([\d.]+),.*height ([\d.]+)$/.exec(await readout()).map(Number);
  expect(height).toBeCloseTo(10 + 3 * east, 1);

  await page.getByLabel("Second predictor").selectOption("None");
  expect(await page.locator(".heat-map").isVisible()).toBe(false);
  expect(errors).toEqual([]);
});
