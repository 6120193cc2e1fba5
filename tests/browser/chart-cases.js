// Runs in the page. Each case imports its library, so that Node can list the cases without them.
import { smooth } from "kernreg";
import { has, holds, polls, same } from "./figure/tools.js";

const rows = polls(90).map((row, i) => ({ ...row, date: new Date(row.date), half: i % 2 ? "odd" : "even" }));
const add = (tag) => document.body.appendChild(document.createElement(tag));

function near(actual, expected, tolerance) {
  same(actual.length, expected.length, "length");
  holds(
    actual.every((value, i) => Math.abs(value - expected[i]) < tolerance),
    `${actual[0]}… is near ${expected[0]}…`,
  );
}

function messageOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
  return "";
}

async function observablePlot() {
  const [Plot, { smoothY }] = await Promise.all([
    import("@observablehq/plot"),
    import("kernreg/observable-plot"),
  ]);
  const pathsOf = (figure, mark) => [...figure.querySelectorAll(`[aria-label=${mark}] path`)];
  const valuesOf = (figure, path) => {
    const vertices = path.getAttribute("d").split("L");
    return vertices.map((vertex) => figure.scale("y").invert(parseFloat(vertex.split(",")[1])));
  };
  return { Plot, smoothY, pathsOf, valuesOf };
}

async function chartJs(config) {
  const [{ Chart }, { curveOf, smoothPlugin }] = await Promise.all([
    import("chart.js/auto"),
    import("kernreg/chartjs"),
  ]);
  const canvas = Object.assign(add("canvas"), { width: 600, height: 400 });
  const options = { animation: false, responsive: false, ...config.options };
  const chart = new Chart(canvas, { ...config, options, plugins: [smoothPlugin] });
  const colorAt = (x, y) => {
    const place = [chart.scales.x.getPixelForValue(x), chart.scales.y.getPixelForValue(y)];
    return [...chart.ctx.getImageData(...place.map(Math.floor), 1, 1).data];
  };
  return { chart, curve: () => curveOf(chart, 0), colorAt };
}

export const cases = {
  async "Plot: each group of each facet gets its curve and band, in its colour"() {
    const { Plot, smoothY, pathsOf, valuesOf } = await observablePlot();
    const options = { x: "date", y: "Red", weights: "n", points: 21 };
    const curves = ["even", "odd"].flatMap((half) =>
      (half === "even" ? ["Acme", "Core", "Bolt"] : ["Bolt", "Acme", "Core"]).map((pollster) => {
        const own = rows.filter((row) => row.half === half && row.pollster === pollster);
        return { pollster, ...smooth(own, { ...options, interval: 0.95 }) };
      }),
    );
    for (const figure of [
      Plot.plot({ marks: [smoothY(rows, { ...options, stroke: "pollster", fx: "half", tip: true })] }),
      Plot.plot({
        facet: { data: rows, x: "half" },
        marks: [smoothY(rows, { ...options, stroke: rows.map(({ pollster }) => pollster) })],
      }),
    ]) {
      const [lines, bands] = ["line", "area"].map((mark) => pathsOf(figure, mark));
      same([lines.length, bands.length, figure.scale("x").type], [6, 6, "utc"]);
      has(figure.textContent, "Red");
      curves.forEach(({ pollster, y, lower, upper }, i) => {
        near(valuesOf(figure, lines[i]), y, 1e-3);
        near(valuesOf(figure, bands[i]), [...upper, ...lower.reverse()], 1e-3);
        lower.reverse();
        const color = figure.scale("color").apply(pollster);
        same([lines[i].getAttribute("stroke"), bands[i].getAttribute("fill")], [color, color]);
      });
    }
  },

  async "Plot: bare numbers, a filter, a log scale, no band, and too few rows"() {
    const { smoothY, pathsOf, valuesOf } = await observablePlot();
    const values = rows.map(({ Red }) => Red);
    const bare = smoothY(values, { ci: 0, stroke: "red", filter: (_, i) => i < 50 }).plot();
    near(
      valuesOf(bare, pathsOf(bare, "line")[0]),
      smooth([...Array(50).keys()], values.slice(0, 50)).y,
      1e-3,
    );
    same(pathsOf(bare, "area").length, 0);
    const log = smoothY(rows, { x: "n", y: "Red" }).plot({ x: { type: "log" } });
    near(valuesOf(log, pathsOf(log, "line")[0]), smooth(rows, { x: "n", y: "Red", xScale: "log" }).y, 1e-3);
    for (const few of [[], [1]]) same(pathsOf(smoothY(few).plot(), "area").length, 0);
    has(
      messageOf(() => smoothY(values, { kernel: "tricub" }).plot()),
      "tricube",
    );
  },

  async "Chart.js: a dataset's curve and band are painted, and follow updates"() {
    const data = rows.map(({ week, Red, n }) => ({ x: week, y: Red, n }));
    const dataset = { data: [], smooth: true, pointRadius: 0, borderColor: "#f00" };
    const { chart, curve, colorAt } = await chartJs({
      type: "scatter",
      data: { datasets: [dataset] },
      options: { scales: { x: { display: false }, y: { display: false } } },
    });
    same(curve(), undefined);
    dataset.data.push(...data);
    chart.update();
    same(curve(), smooth(data, { x: "x", y: "y", interval: 0.95 }));
    const { x, y, upper } = curve();
    same(colorAt(x[200], y[200]), [255, 0, 0, 255]);
    near(colorAt(x[60], (y[60] + upper[60]) / 2), [255, 0, 0, 46], 3);

    const before = curve();
    chart.update();
    holds(curve() === before, "an update that changes nothing fits nothing");
    dataset.smooth = { weights: "n", interval: { kind: "prediction", level: 0.9999 } };
    chart.update();
    same(curve(), smooth(data, { x: "x", y: "y", ...dataset.smooth }));
    holds(chart.scales.y.max >= Math.max(...curve().upper), "the axis holds the band");
    dataset.smooth = false;
    chart.update();
    same([curve(), colorAt(x[200], y[200])[3]], [undefined, 0]);
  },

  async "Chart.js: labels count as 0, 1, 2, a gap is left out, and a hidden dataset hides its curve"() {
    const values = rows.map(({ Red }, i) => (i === 7 ? null : Red));
    const dataset = { data: values, showLine: false, pointRadius: 0, smooth: { interval: 0, color: "#00f" } };
    const { chart, curve, colorAt } = await chartJs({
      type: "line",
      data: { labels: rows.map(({ week }) => `W${week}`), datasets: [dataset] },
      options: { scales: { y: { min: 20, max: 40 } } },
    });
    same(curve(), smooth([...values.keys()], values));
    const middle = () => colorAt(curve().x[200], curve().y[200]);
    same(middle(), [0, 0, 255, 255]);
    chart.setDatasetVisibility(0, false);
    chart.update();
    holds(middle()[2] < 255, "the curve is gone");
  },

  async "ECharts: the transform gives curves where the dots are, and a band that fills"() {
    const [echarts, { smoothTransform }] = await Promise.all([import("echarts"), import("kernreg/echarts")]);
    echarts.registerTransform(smoothTransform);
    const source = polls(90).map((row, i) => (i === 7 ? { ...row, Red: "-" } : row));
    const chart = echarts.init(add("div"), null, { width: 600, height: 400, devicePixelRatio: 1 });
    const show = (config, ...then) =>
      chart.setOption(
        {
          animation: false,
          dataset: [
            { source },
            { transform: [{ type: "kernreg:smooth", config }, ...then] },
            ...(then.length ? [] : [{ fromDatasetIndex: 1, fromTransformResult: 1 }]),
          ],
          xAxis: { type: "time" },
          yAxis: { scale: true, splitLine: { show: false } },
          series: [
            { type: "line", datasetIndex: 1, symbol: "none", color: "#00f" },
            ...(then.length
              ? []
              : [
                  {
                    type: "line",
                    datasetIndex: 2,
                    symbol: "none",
                    lineStyle: { width: 0 },
                    areaStyle: { color: "#f00", opacity: 1 },
                  },
                ]),
          ],
        },
        true,
      );
    const drawn = (name) =>
      chart.getModel().getSeriesByIndex(0).getData().mapArray(name, Number).filter(Number.isFinite);
    const local = source
      .filter(({ Red }) => Red !== "-")
      .map((row) => ({ ...row, date: new Date(`${row.date}T00:00`) }));

    const config = { x: "date", y: "Red", interval: 0.95 };
    show(config);
    const { x, y, lower, upper } = smooth(local, config);
    near(drawn("x"), x, 1);
    same(drawn("y"), y);
    const colorAt = (value) => {
      const place = chart.convertToPixel("grid", [x[60], value]).map(Math.floor);
      return [
        ...chart
          .getDom()
          .querySelector("canvas")
          .getContext("2d")
          .getImageData(...place, 1, 1).data,
      ];
    };
    same([colorAt((y[60] + upper[60]) / 2), colorAt(lower[60] - 1)[3]], [[255, 0, 0, 255], 0]);

    show({ ...config, by: "pollster" }, { type: "filter", config: { dimension: "group", "=": "Core" } });
    same(
      drawn("y"),
      smooth(
        local.filter(({ pollster }) => pollster === "Core"),
        config,
      ).y,
    );
    has(
      messageOf(() => show({ y: "share" })),
      'dimensions are "date"',
    );
  },
};
