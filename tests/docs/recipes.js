import { expect } from "vitest";

const POINTS = 401;

/** The number of vertices of each long path in the figure. */
async function pathLengths(tab) {
  await tab.waitForSelector("#chart svg path", { state: "attached", timeout: 20_000 });
  const paths = await tab.$$eval("#chart svg path", (all) => all.map((path) => path.getAttribute("d") ?? ""));
  expect(paths.join()).not.toContain("NaN");
  return paths
    .map((path) => path.split(/[ML]/).length - 1)
    .filter((length) => length > 100)
    .sort();
}

const checks = {
  async "@observablehq/plot"(tab) {
    expect(await pathLengths(tab)).toEqual([POINTS, POINTS, 2 * POINTS, 2 * POINTS]);
  },
  async d3(tab) {
    expect(await pathLengths(tab)).toEqual([POINTS, 2 * POINTS]);
  },
  async "vega-embed"(tab) {
    expect(await pathLengths(tab)).toEqual([POINTS, 2 * POINTS]);
  },
  async "chart.js/auto"(tab) {
    const drawn = await tab.evaluate(() => {
      const { chart } = globalThis;
      const { data } = chart.getDatasetMeta(1);
      return data.map((point) => chart.scales.y.getValueForPixel(point.getProps(["y"], true).y));
    });
    const expected = await tab.evaluate("[...smooth(x, y).y]");
    expect(drawn).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  },
  async "plotly.js-basic-dist-min"(tab) {
    // The band's two edges, the line, and the fill between the edges.
    expect(await pathLengths(tab)).toEqual([POINTS, POINTS, POINTS, 2 * POINTS]);
  },
  async uplot(tab) {
    const paint = await tab.evaluate(() => {
      const { chart } = globalThis;
      const [x, , y, , upper] = chart.data.map((column) => column[column.length >> 1]);
      const opacityAt = (value) => {
        const place = [chart.valToPos(x, "x", true), chart.valToPos(value, "y", true)];
        return chart.ctx.getImageData(...place.map(Math.floor), 1, 1).data[3];
      };
      return [y, y + 0.7 * (upper - y)].map(opacityAt);
    });
    expect(paint[0]).toBeGreaterThan(150);
    expect(paint[1]).toBeGreaterThan(40);
  },
  async recharts(tab) {
    await tab.waitForSelector("#chart .recharts-line-curve");
    expect(await pathLengths(tab)).toEqual([POINTS, 2 * POINTS]);
  },
  async "react-dom/client"(tab) {
    expect(await pathLengths(tab)).toEqual([POINTS]);
    const before = await tab.getAttribute("#chart path", "d");
    await tab.fill("#chart input", "3");
    await tab.waitForFunction(
      (old) => document.querySelector("#chart path").getAttribute("d") !== old,
      before,
    );
  },
};

/** Checks that a recipe drew the whole curve, and clears the page for the next. */
export async function checkRecipe(tab, code) {
  const library = Object.keys(checks).find((name) => code.includes(`from "${name}"`));
  expect(library).toBeDefined();
  await checks[library](tab);
  await tab.evaluate(() => (document.querySelector("#chart").outerHTML = `<div id="chart"></div>`));
}
