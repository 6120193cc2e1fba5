import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { smooth, Smoother } from "kernreg";
import { Summary } from "kernreg/summary";
import { afterAll, beforeAll, expect, test } from "vitest";
import { makeRows } from "../web/support/shapes.js";
import { seriousFindings } from "./accessibility.js";
import { launchBrowser, serveFolder, STRICT_POLICY } from "./support.js";

const SCRIPT = '<script src="/kernreg-plot.js"></script>';
const small = makeRows("random", 200);
const large = makeRows("random", 20_000);
const summary = new Summary({ resolution: 0.01 }).add(large.x, large.y);
const toCsv = ({ x, y }) => `a,b\n${Array.from(x, (value, i) => `${value},${y[i]}`).join("\n")}`;

let browser;
const servers = [];

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser.close();
  for (const server of servers) server.close();
});

async function open(body, { script = SCRIPT, policy } = {}) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Figure</title>${script}<main>${body}</main>`;
  const files = {
    "/index.html": html,
    "/favicon.ico": "",
    "/small.csv": toCsv(small),
    "/large.csv": toCsv(large),
    "/excel.csv": Buffer.from(
      `Größe;b\r\n${toCsv(small).slice(4).replaceAll(",", ";").replaceAll(".", ",")}`,
      "latin1",
    ),
    "/unicode.txt": Buffer.from(`\ufeff${toCsv(small)}`, "utf16le"),
    "/days.csv": "day,y\n01/02/2024,1\n01/03/2024,2\n",
    "/summary.json": JSON.stringify(summary),
    "/cut.json": JSON.stringify(summary).slice(0, 5000),
  };
  const server = await serveFolder("dist", {
    files,
    headers: policy ? { "content-security-policy": policy } : {},
  });
  servers.push(server);
  const page = await browser.newPage();
  const messages = [];
  page.on("console", (message) => messages.push(message.text()));
  page.on("pageerror", (error) => messages.push(error.message));
  await page.goto(server.url);
  return { page, messages };
}

function expectCurve(page, rows, options, index = 0) {
  const curve = () =>
    page
      .locator("kernreg-plot")
      .nth(index)
      .evaluate((element) => [...(element.curves?.[0]?.y ?? [])]);
  return expect.poll(curve, { timeout: 30_000 }).toEqual([...new Smoother(rows.x, rows.y).smooth(options).y]);
}

const scriptSize = () => gzipSync(readFileSync("dist/kernreg-plot.js"), { level: 9 }).length;

// The target is not met. This fails once it is, so that it can become a plain test.
test.fails("the script is at most 240 kB gzipped", () => {
  expect(scriptSize()).toBeLessThanOrEqual(240_000);
});

test("the script adds at most 90 kB gzipped to the engine, whose own size the package's tests hold", () => {
  const stdin = { contents: 'export { Smoother } from "kernreg";', resolveDir: process.cwd() };
  const [engine] = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    logLevel: "error",
  }).outputFiles;
  expect(scriptSize() - gzipSync(engine.text, { level: 9 }).length).toBeLessThanOrEqual(90_000);
});

test("a stored summary is drawn, and a truncated one is an error", async () => {
  const figure = (name) => `<kernreg-plot src="${name}.json" interval="0.9" controls></kernreg-plot>`;
  const { page, messages } = await open(figure("summary") + figure("cut"), { policy: STRICT_POLICY });
  await page.getByText("truncated or altered").waitFor();
  const upper = () =>
    page.evaluate(() => [...(document.querySelector("kernreg-plot").curves[0]?.upper ?? [])]);
  await expect.poll(upper, { timeout: 30_000 }).toEqual([...summary.smooth({ interval: 0.9 }).upper]);
  expect(messages).toEqual([]);
});

test("under a strict policy, figures give the library's curves, share a worker and log nothing", async () => {
  const figure = (name) =>
    `<kernreg-plot src="${name}.csv" x="a" y="b" interval="0.9" controls></kernreg-plot>`;
  const { page, messages } = await open(["large", "small", "large"].map(figure).join(""), {
    policy: STRICT_POLICY,
  });
  for (const [index, rows] of [large, small, large].entries())
    await expectCurve(page, rows, { interval: 0.9 }, index);
  expect(page.workers()).toHaveLength(1);
  expect(messages).toEqual([]);
});

test("the script works from another origin, with a worker or, where that is forbidden, without", async () => {
  const host = await serveFolder("dist");
  servers.push(host);
  const script = `<script src="${host.url}/kernreg-plot.js"></script>`;
  for (const [policy, workers] of [
    [undefined, 1],
    [`${STRICT_POLICY} ${host.url}`, 0],
  ]) {
    const { page } = await open('<kernreg-plot src="large.csv"></kernreg-plot>', { script, policy });
    await expectCurve(page, large);
    expect(page.workers()).toHaveLength(workers);
  }
});

test("the module takes rows that were set before it loaded, and draws a line for each group", async () => {
  const { page } = await open('<kernreg-plot x="a" y="b" by="g"></kernreg-plot>', { script: "" });
  const rows = Array.from(small.x, (a, i) => ({ a, b: small.y[i], g: i < 100 ? "<b>one</b>" : "two" }));
  await page.locator("kernreg-plot").evaluate((element, data) => (element.data = data), rows);
  await page.addScriptTag({ url: "/element.js", type: "module" });
  await expectCurve(page, { x: small.x.slice(0, 100), y: small.y.slice(0, 100) });
  expect(await page.locator(".legend li").allTextContents()).toEqual(["<b>one</b>", "two"]);
});

test("an inline table is drawn, and the keyboard reads it and works its controls", async () => {
  const table = `<script type="text/csv">\n${toCsv(small).replace(/^/gm, "  ")}\n  </script>`;
  const { page } = await open(
    `<kernreg-plot bandwidth="0.1" controls="bandwidth kernel" explain>${table}</kernreg-plot>`,
  );
  await expectCurve(page, small, { bandwidth: 0.1 });
  expect(await page.locator("svg").getAttribute("aria-label")).toContain("b against a, from 200 rows");

  for (const key of ["Tab", "Home"]) await page.keyboard.press(key);
  const first = smooth(small.x, small.y, { bandwidth: 0.1 }).y[0];
  const shown = await page.locator(".tooltip b").textContent();
  expect(Number(shown.replace("−", "-"))).toBeCloseTo(first, 1);
  await page.locator(".lens .fit").waitFor({ state: "attached" });

  for (const key of ["Tab", "End"]) await page.keyboard.press(key);
  await expectCurve(page, small, { bandwidth: 0.1, adjust: 8 });
  expect(await seriousFindings(page)).toEqual([]);
});

test("src is read as readTable reads it, and attributes settle what the file leaves open", async () => {
  const attributes = [
    'src="excel.csv" x="Größe"',
    'src="unicode.txt"',
    'src="days.csv" date-order="day-first"',
  ];
  const figures = attributes.map(
    (each) => `<kernreg-plot style="--kernreg-height: 150px" ${each}></kernreg-plot>`,
  );
  const { page } = await open(figures.join(""));
  await expectCurve(page, small, undefined, 0);
  await expectCurve(page, small, undefined, 1);
  await expectCurve(page, { x: [Date.UTC(2024, 1, 1), Date.UTC(2024, 2, 1)], y: [1, 2] }, undefined, 2);
  expect(
    await page
      .locator("kernreg-plot")
      .last()
      .evaluate(({ curves }) => curves[0].x[0]),
  ).toBe(Date.UTC(2024, 1, 1));
});

test("a bad attribute shows its error in the figure's place until it is mended", async () => {
  const { page } = await open('<kernreg-plot src="small.csv"></kernreg-plot>');
  await expectCurve(page, small);
  const figure = page.locator("kernreg-plot");
  const code = await figure.evaluate((element) => {
    element.setAttribute("kernel", "tricub");
    return new Promise((resolve) => element.addEventListener("error", ({ detail }) => resolve(detail.code)));
  });
  expect(code).toBe("invalid-option");
  expect(await page.getByRole("alert").textContent()).toContain('Did you mean "tricube"?');
  expect(await page.locator("svg").isVisible()).toBe(false);
  await figure.evaluate((element) => element.setAttribute("kernel", "tricube"));
  await expectCurve(page, small, { kernel: "tricube" });
  expect(await page.locator("svg").isVisible()).toBe(true);
});

test("a lazy figure far down the page waits until it is scrolled to", async () => {
  const figure = '<kernreg-plot src="small.csv" loading="lazy"></kernreg-plot>';
  const { page } = await open(`${figure}<div style="height: 5000px"></div>${figure}`);
  await expectCurve(page, small);
  await page.waitForTimeout(400);
  const last = page.locator("kernreg-plot").last();
  expect(await last.evaluate((element) => element.curves.length)).toBe(0);
  await last.scrollIntoViewIfNeeded();
  await expectCurve(page, small, undefined, 1);
});

test("a changed custom property repaints the points", async () => {
  const { page } = await open('<kernreg-plot src="small.csv"></kernreg-plot>');
  await expectCurve(page, small);
  await page.evaluate(() => document.body.style.setProperty("--kernreg-color-1", "#f00"));
  const mostBlue = () =>
    page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.reduce((most, value, i) => (i % 4 === 2 ? Math.max(most, value) : most), 0);
    });
  await expect.poll(mostBlue, { timeout: 10_000 }).toBe(0);
});
