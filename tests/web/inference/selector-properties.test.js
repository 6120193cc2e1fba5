// What must not change a selected bandwidth, and what selectors do with awkward data.
import { selectBandwidth, smooth, Smoother } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows, shapeNames } from "../support/shapes.js";

const METHODS = ["auto", "rule-of-thumb", "plugin", "cv", "gcv", "aicc", "oscv", "bagged-cv", "bootstrap"];

describe.each(METHODS)("%s", (method) => {
  const select = (x, y, options) => selectBandwidth(x, y, { method, ...options }).bandwidth;

  test.each(["random", "tied"])("ignores row order, and follows the units of x, on %s x", (shape) => {
    const { x, y } = makeRows(shape, 300);
    const h = select(x, y);
    const moved = x.map((value) => 1.7e12 + 1e9 * value);
    const ratios = [
      select(x.toReversed(), y.toReversed()) / h,
      select(moved, y) / (1e9 * h),
      select(
        x,
        y.map((value) => 1e6 - 3 * value * (method === "bagged-cv" ? -1 : 1)),
      ) / h,
      select(x, y, { weights: x.map(() => 7) }) / h,
    ];
    expectClose(ratios, [1, 1, 1, 1], 2e-3);
  });

  test("leaves out rows of weight 0", () => {
    const { x, y } = makeRows("random", 200);
    const weights = [...x.map(() => 1), 0, 0];
    expect(select([...x, 0.5, 9], [...y, 1e4, 0], { weights }) / select(x, y)).toBeCloseTo(1, 3);
  });

  test.each(shapeNames)("gives a positive bandwidth on %s", (shape) => {
    for (const n of [40, 700]) {
      const { x, y } = makeRows(shape, n);
      for (const kernel of ["gaussian", "biweight"]) {
        const h = select(x, y, { kernel });
        expect(h > 0 && h < Infinity, `${kernel}, n = ${n}: ${h}`).toBe(true);
      }
    }
  });

  test("gives a flat curve for constant y, and a line for a line", () => {
    const x = column(50, (i) => i);
    const options = { degree: 1, bandwidth: method };
    const { x: grid, y: flat } = smooth(
      x,
      x.map(() => 4),
      options,
    );
    expectClose(
      flat,
      grid.map(() => 4),
    );
    expectClose(smooth(x, x, options).y, grid, 1e-7);
  });
});

test.each(["auto", "rule-of-thumb", "plugin", "cv", "gcv", "aicc", "oscv"])(
  "%s counts frequencies as rows",
  (method) => {
    const { x, y } = makeRows("random", 150);
    const weights = column(150, (row) => 1 + Number(row % 10 === 0));
    const repeat = (values) => [...values].flatMap((value, row) => Array(weights[row]).fill(value));
    const counted = selectBandwidth(x, y, { method, weights, weightType: "frequency" });
    expect(counted.bandwidth / selectBandwidth(repeat(x), repeat(y), { method }).bandwidth).toBeCloseTo(1, 3);
  },
);

test("auto is AICc where rows are dense and the noise independent", () => {
  const { x, y } = makeRows("even", 1000);
  expect(selectBandwidth(x, y).bandwidth / selectBandwidth(x, y, { method: "aicc" }).bandwidth).toBeCloseTo(
    1,
    1,
  );
});

test("auto does not chase serially correlated noise unless told to", () => {
  const random = createRandom(5);
  let noise = 0;
  const x = column(1000, (i) => i / 1000);
  const y = x.map((t) => Math.sin(2 * Math.PI * t) + (noise = 0.7 * noise + 0.2 * random.normal()));
  const smoother = new Smoother(x, y);
  expect(smoother.selectBandwidth().bandwidth).toBeGreaterThan(0.02);
  expect(smoother.selectBandwidth({ correlation: "none" }).bandwidth).toBeLessThan(0.005);
});

test("a robust search is not led by outliers", () => {
  const { x, y } = makeRows("random", 500);
  const spoiled = y.map((value, row) => (row % 25 === 0 ? value + 200 : value));
  const clean = selectBandwidth(x, y, { method: "cv" }).bandwidth;
  expect(selectBandwidth(x, spoiled, { method: "cv" }).bandwidth).toBeGreaterThan(2 * clean);
  const robust = selectBandwidth(x, spoiled, { method: "cv", robust: true }).bandwidth;
  expect(Math.abs(Math.log(robust / clean))).toBeLessThan(0.5);
});

test.each([
  { estimator: "priestley-chao" },
  { estimator: "gasser-muller" },

  { kernel: "gaussian4", degree: 0 },
  { family: "poisson" },
  { family: "binomial" },
])("searches follow the curve for %o", (options) => {
  const random = createRandom(2);
  const truth = (t) => 0.5 + 0.4 * Math.sin(2 * Math.PI * t);
  const x = column(1500, () => random.uniform());
  const y = x.map((t) => Number(random.uniform() < truth(t)));
  const at = [0.25, 0.5, 0.75];
  for (const bandwidth of ["auto", "cv"])
    expectClose(smooth(x, y, { ...options, bandwidth, at }).y, at.map(truth), 0.12);
});

test("a function gets the bandwidth of the kernel that it equals, up to a limit on rows", () => {
  const kernel = (u) => Math.exp(-2 * u * u);
  const { x, y } = makeRows("random", 80);
  for (const method of ["auto", "cv"]) {
    expect(
      selectBandwidth(x, y, { method, kernel }).bandwidth / selectBandwidth(x, y, { method }).bandwidth,
    ).toBeCloseTo(2, 3);
  }
  const many = makeRows("random", 2001);
  expectRefusal(() => selectBandwidth(many.x, many.y, { method: "cv", kernel }), "too-large", "2000");
});

test("a Smoother keeps each search apart", () => {
  const { x, y } = makeRows("random", 300);
  const smoother = new Smoother(x, y);
  const settings = [
    {},
    { method: "cv" },
    { degree: 2 },
    { kernel: "tricube" },
    { robust: true },
    { estimator: "gasser-muller" },
  ];
  for (const options of [...settings, ...settings]) {
    expect(smoother.selectBandwidth(options)).toEqual(selectBandwidth(x, y, options));
  }
});

test("a search that ends on its limit says so, but auto does not", () => {
  const x = column(100, (i) => i);
  const y = x.map((value) => value + (value % 2 ? 1 : -1));
  expect(selectBandwidth(x, y, { method: "cv" }).warnings.join()).toMatch(/upper limit/);
  expect(smooth(x, y, { bandwidth: "cv" }).warnings.join()).toMatch(/upper limit/);
  expect(smooth(x, y, { degree: 1 }).warnings).toEqual([]);
});

test("a selector that is not defined says why", () => {
  const { x, y } = makeRows("random", 100);
  const refused = (options, ...words) =>
    expectRefusal(() => selectBandwidth(x, y.map(Math.abs), options), "invalid-option", ...words);
  refused({ method: "plugin", degree: 2 }, "plugin", "degree 0 or 1");
  refused({ method: "oscv", kernel: "gaussian4" }, "oscv", "second-order");
  refused({ method: "rule-of-thumb", kernel: (u) => Math.exp(-u * u) }, "named kernel");
  refused({ method: "bootstrap", family: "poisson" }, "family");
  refused({ method: "cvv" }, "method", '"cv"');
  for (const method of METHODS.slice(1)) {
    expectRefusal(
      () => selectBandwidth([1, 1, 1], [1, 2, 3], { method }),
      "invalid-data",
      method,
      "distinct x",
    );
  }
  expectRefusal(() => selectBandwidth([1, 2, 3], [1, 5, 3], { method: "aicc" }), "invalid-data", "more rows");
});

test.each(["gaussian", "epanechnikov"])(
  "auto with the %s kernel keeps the means of a few well-measured x",
  (kernel) => {
    const random = createRandom(4);
    const means = [0, 3, 1, 4, 0];
    const x = column(1000, (row) => row % 5);
    const y = x.map((level) => means[level] + 0.3 * random.normal());
    const curve = smooth(x, y, { kernel, at: [0, 0.05, 0.5, 1, 2, 3, 4], interval: 0.95 });
    expectClose(curve.y, [0, 0.15, 1.5, 3, 1, 4, 0], 0.25);
  },
);

describe.each([
  { degree: 2 },
  { degree: 3, kernel: "tricube" },
  { kernel: "epanechnikov6" },
  { degree: 1, adjust: 0.2 },
])("the automatic curve for %j", (options) => {
  test.each(["skewed", "tied", "clustered", "one far x"])("has no gaps and no spikes on %s", (shape) => {
    for (const n of [3, 5, 12, 60, 300]) {
      const { x, y } = makeRows(shape, n);
      const [low, high] = [Math.min(...y), Math.max(...y)];
      const curve = smooth(x, y, { ...options, points: 101 });
      expectClose(
        curve.y,
        curve.y.map(() => (low + high) / 2),
        1.5 * (high - low),
        `n = ${n}`,
      );
    }
  });
});
