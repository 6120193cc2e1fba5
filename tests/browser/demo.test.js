import { readFileSync } from "node:fs";
import { kernels, smooth, smoothGroups } from "kernreg";
import { readTable } from "kernreg/table";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { makeRows } from "../web/support/shapes.js";
import { seriousFindings } from "./accessibility.js";
import { open, page, pick, press, save, site, soon, upload, useDemo } from "./demo-page.js";

const rows = makeRows("random", 300);
const toCsv = (names, { x, y } = rows) =>
  Papa.unparse([names, ...Array.from(x, (value, i) => [value, y[i]])]);

useDemo();

const choose = (name, value) => page.selectOption(`select[name="${name}"]`, value);
const address = () => new URLSearchParams(new URL(page.url()).hash.slice(1));
const curvePath = () => page.locator("path.line.solid").first().getAttribute("d");

async function savedCsv() {
  return Papa.parse(String(await save("CSV")), { skipEmptyLines: true, dynamicTyping: true }).data;
}

/** Runs the copied code on a file, and returns what it computes. */
async function runCopiedCode(file, name) {
  await press("Copy code");
  const code = (await page.textContent("#code")).replace(/^import .*$/gm, "");
  const run = new Function(
    "smooth",
    "smoothGroups",
    "readTable",
    "fetch",
    `return (async () => {${code}; return ${name}})()`,
  );
  return run(smooth, smoothGroups, readTable, async () => new Response(file));
}

test("after an upload and a drag, the export holds the library's numbers, and nothing was sent", async () => {
  await open();
  const requests = [];
  page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await upload("mine.csv", `${toCsv(["dose", "response"])}\r\n0.5,\r\n,1`);
  expect(await page.textContent("#rows")).toContain("300 rows; 2 left out: 1 with no value for “dose”");

  const { x, y, width, height } = await page.locator("#adjust").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  const adjust = Number((2 ** Number(await page.inputValue("#adjust"))).toPrecision(3));
  expect(adjust).toBeGreaterThan(2);
  await soon(() => address().get("adjust")).toBe(String(adjust));

  const curve = smooth(rows.x, rows.y, { interval: 0.95, adjust });
  const expected = Array.from(curve.x, (at, i) => [at, curve.y[i], curve.lower[i], curve.upper[i]]);
  expect(await savedCsv()).toEqual([["dose", "response", "lower", "upper"], ...expected]);
  expect(String(await save("SVG")).match(/<circle/g)).toHaveLength(300);
  const png = await save("PNG");
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16) > 1000]).toEqual(["PNG", true]);
  const isOwnScript = (request) =>
    request.startsWith(`GET ${site.url}/assets/`) || /^GET (blob|data):/.test(request);
  expect(requests.filter((request) => !isOwnScript(request))).toEqual([]);
});

test("a link restores its settings, and the copied code reproduces its groups", async () => {
  await open(
    "#data=economy&x=Date&y=Percent&by=Rate&estimator=local-polynomial&bandwidth=2+years&kernel=biweight",
  );
  expect(await page.inputValue('select[name="kernel"]')).toBe("biweight");
  const curves = await runCopiedCode(readFileSync("demo/public/data/economy.csv"), "curves");
  expect(curves.get("Inflation").kernel).toBe("biweight");
  expect((await savedCsv()).slice(1).map((row) => row[1])).toEqual(
    [...curves.values()].flatMap(({ y }) => [...y]),
  );
});

test("names like a script tag or a formula stay text in the page, the SVG, the code and the CSV", async () => {
  const names = ['"></script><script>alert(1)</script>', "=HYPERLINK(A1)"];
  await open();
  await upload("names.csv", toCsv(names));
  expect(await page.locator("svg .title").allTextContents()).toEqual(names.toReversed());
  expect((await savedCsv())[0].slice(0, 2)).toEqual([names[0], `'${names[1]}`]);

  const parse = (text, type, selector) =>
    page.evaluate(
      ([text, type, selector]) =>
        [...new DOMParser().parseFromString(text, type).querySelectorAll(selector)].map(
          (node) => node.getAttribute(node.localName === "kernreg-plot" ? "x" : "src") ?? node.textContent,
        ),
      [text, type, selector],
    );
  expect(await parse(String(await save("SVG")), "image/svg+xml", "script, .title")).toEqual(
    names.toReversed(),
  );
  await press("Copy embed tag");
  expect(await parse(await page.textContent("#code"), "text/html", "script, kernreg-plot")).toEqual([
    "kernreg-plot.js",
    names[0],
  ]);
  expect((await runCopiedCode(toCsv(names), "curve")).y).toEqual(smooth(rows.x, rows.y).y);
  expect(await page.textContent("#code")).not.toContain("<");
});

test("a bad file or setting is named, and the last good figure stays", async () => {
  await open("#data=nile&estimator=local-polynomial");
  const before = await curvePath();
  const message = () => page.textContent("#error");
  for (const [content, cause] of [
    ["", /empty/],
    [Buffer.alloc(999, 1), /binary/],
    ["a,b\nx,y\nz,w", /column of numbers/],
  ]) {
    await pick("bad.csv", content);
    await soon(message).toMatch(cause);
  }
  await page.evaluate(() => {
    const piece = new Blob([" ".repeat(2 ** 22)]);
    const dataTransfer = new DataTransfer();
    const file = new File(['[{"a":1},', ...Array(300).fill(piece)], "huge.json");
    dataTransfer.items.add(file);
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await soon(message).toMatch(/\d [MG]B/);

  await page.getByText("Advanced").click();
  await page.fill('input[name="span"]', "-1");
  await page.keyboard.press("Enter");
  await soon(message).toMatch(/^span must be/);
  expect([await page.inputValue('input[name="span"]'), await curvePath()]).toEqual(["", before]);
});

test("an ambiguous file unfolds the form that settles it, and the copied code keeps the answer", async () => {
  const file = "month,sales\n01/01/2024,1\n01/02/2024,3\n01/03/2024,2\n";
  await open();
  await pick("sales.csv", file);
  await soon(() => page.textContent("#error")).toContain("dateOrder");
  await choose("dateOrder", "day-first");
  await soon(() => page.textContent("h1")).toBe("sales.csv");
  expect((await runCopiedCode(file, "curve")).x.at(-1)).toBe(Date.UTC(2024, 2, 1));
  await press("Copy embed tag");
  expect(await page.textContent("#code")).toContain('date-order="day-first"');
  expect(await seriousFindings(page)).toEqual([]);
});

test("a pasted table is drawn, and long work on it can be cancelled", async () => {
  await open();
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    },
    toCsv(["a", "b"], makeRows("random", 30_000)),
  );
  await soon(() => page.textContent("#rows")).toBe("30,000 rows, none left out.");
  await soon(() => address().get("y")).toBe("b");

  // Summed directly, this would take minutes.
  await page.evaluate(
    () =>
      (location.hash =
        "data=co2&estimator=local-polynomial&algorithm=direct&points=5000000&bandwidth=9+years"),
  );
  await soon(() => page.isVisible("#cancel")).toBe(true);
  await page.waitForTimeout(1000);
  await press("Cancel");
  await soon(() => page.isVisible("#cancel")).toBe(false);
  await page.locator("#adjust").fill("1");
  await soon(() => address().get("adjust")).toBe("2");
  expect([await page.textContent("h1"), await page.textContent("#error")]).toEqual(["pasted.tsv", ""]);
});

test("every estimator, kernel and selector on offer draws a curve", async () => {
  await open("#data=nile&interval=0.95&estimator=local-polynomial");
  const offered = (name) =>
    page
      .locator(`select[name="${name}"] option`)
      .evaluateAll((options) => options.map(({ value }) => value).filter(Boolean));
  expect(await offered("kernel")).toEqual(Object.keys(kernels).filter((name) => name !== "quartic"));
  for (const name of ["bandwidth", "kernel", "estimator"]) {
    for (const value of await offered(name)) {
      await choose(name, value);
      await soon(async () => (await page.textContent("#error")) || address().get(name)).toBe(value);
    }
    await choose(name, "");
  }
});

test("hovering shows the weights and the local fit; pins, zoom and panels follow the curve", async () => {
  await open("#data=nile&estimator=local-polynomial&bandwidth=5");
  await page.locator(".frame").first().hover();
  await page.locator(".lens .fit").waitFor({ state: "attached" });
  expect(await page.locator(".lens circle").count()).toBeGreaterThan(20);

  const pinned = await curvePath();
  await press("Pin curve");
  await page.locator("#adjust").fill("2");
  await soon(() => page.textContent(".slider output")).toBe("20");
  expect((await page.getAttribute("path.dashed", "d")).split("L")).toHaveLength(pinned.split("L").length);

  const firstTick = async () => Number(await page.locator(".x .tick").first().textContent());
  await press("Zoom in");
  await soon(firstTick).toBeGreaterThan(1890);
  await press("Show all");
  await soon(firstTick).toBeLessThan(1890);

  for (const summary of await page.locator(".panel summary").all()) await summary.click();
  await soon(() => page.locator(".panel .title").allTextContents()).toEqual(
    expect.arrayContaining(["Corrected AIC", "Row minus curve", "Slope of Flow (10⁸ m³)"]),
  );
});

test.each([
  ["light", 1280],
  ["dark", 375],
])("the demo in %s at %i px fits and has no serious axe finding", async (colorScheme, width) => {
  await open("", { colorScheme, viewport: { width, height: 800 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  expect(await seriousFindings(page)).toEqual([]);
});

test("the article draws every figure, its phrases set them, and it has no serious axe finding", async () => {
  await open("article.html", { viewport: { width: 375, height: 12_000 } });
  const curveCounts = () =>
    page.locator("kernreg-plot").evaluateAll((figures) => figures.map(({ curves }) => curves.length));
  await soon(curveCounts).toEqual([1, 1, 1, 1, 1, 1]);
  await press("straight line");
  await soon(() => page.locator("#boundary").evaluate(({ curves }) => curves[0].degree)).toBe(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  expect(await seriousFindings(page)).toEqual([]);
});
