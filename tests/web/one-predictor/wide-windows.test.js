// A window wider than the data squeezes the rows into a sliver of u, where a truncated expansion of the
// kernel is small beside 1 but not beside the higher powers that a cubic needs.
import { smooth, Smoother } from "kernreg";
import { describe, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { standardDeviation, take } from "../support/numbers.js";
import { referenceCurve } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const bandwidths = Array.from({ length: 28 }, (_, step) => 2 ** (step / 4));

describe.each(["gaussian", "cosine", "tricube"])("a %s window wider than the data", (kernel) => {
  test.each([40, 3000])("is exact for a quadratic and a cubic on %i rows", (n) => {
    const rows = makeRows("random", n);
    const smoother = new Smoother(rows.x, rows.y);
    const tolerance = 1e-9 * standardDeviation(rows.y);
    const ends = [Math.min(...rows.x), Math.max(...rows.x)];
    const endRows = ends.map((end) => rows.x.indexOf(end));
    for (const bandwidth of bandwidths) {
      for (const degree of [2, 3]) {
        const options = { kernel, bandwidth, degree };
        const expected = referenceCurve(rows, ends, options);
        const routes = {
          grid: take(smooth(rows.x, rows.y, options).y, [0, 400]),
          prepared: take(smoother.smooth(options).y, [0, 400]),
          "every row": take(smooth(rows.x, rows.y, { ...options, at: "data" }).y, endRows),
        };
        for (const [route, actual] of Object.entries(routes)) {
          expectClose(actual, expected, tolerance, `${route} ${JSON.stringify(options)}`);
        }
      }
    }
    smoother.dispose();
  });
});

test("a Gaussian cubic is exact where it reaches out of a cluster into a gap", () => {
  const rows = makeRows("clustered", 300, 3716);
  const options = { degree: 3, bandwidth: 0.010204490818730469 };
  const curve = smooth(rows.x, rows.y, options);
  const index = curve.x.findIndex((x) => x > 0.5897);
  const expected = referenceCurve(rows, [curve.x[index]], options);
  expectClose([curve.y[index]], expected, 1e-9 * standardDeviation(rows.y));
});

describe.each(["skewed", "clustered", "one far x"])("windows far wider than the bulk of %s x", (shape) => {
  const rows = makeRows(shape, 6000);
  const tolerance = 1e-9 * standardDeviation(rows.y);
  const at = take(rows.x.toSorted(), [0, 600, 3000, 5400]);
  const atRows = Array.from(at, (value) => rows.x.indexOf(value));

  test.each(["gaussian", "epanechnikov", "tricube"])("are exact under the %s kernel", (kernel) => {
    for (const [degree, bandwidth] of [3, 30, 300].entries()) {
      const options = { kernel, bandwidth, degree: degree + 1 };
      const expected = referenceCurve(rows, at, options);
      expectClose(smooth(rows.x, rows.y, { ...options, at }).y, expected, tolerance, "in one pass");
      const everyRow = smooth(rows.x, rows.y, { ...options, at: "data" }).y;
      expectClose(take(everyRow, atRows), expected, tolerance, "at every row");
    }
  });
});

test("three far rows and an overwhelming weight leave a quadratic exact", () => {
  const { x, y } = makeRows("random", 2400);
  const rows = {
    x: x.map((value, row) => 0.003 * value + (row % 800 === 7 ? 1 : 0)),
    y,
    weights: x.map((_, row) => (row === 11 ? 1e10 : 1)),
  };
  const options = { bandwidth: 56, degree: 2 };
  const actual = smooth(rows.x, y, { ...options, weights: rows.weights, at: [0] }).y;
  expectClose(actual, referenceCurve(rows, [0], options), 1e-9 * standardDeviation(y));
});

test("binning gives way to the exact sums when one far x would need millions of bins", () => {
  const rows = makeRows("one far x", 3000);
  const options = { bandwidth: 0.02, at: [0.25, 0.5] };
  const binned = smooth(rows.x, rows.y, { ...options, algorithm: "binned" }).y;
  expectClose(binned, referenceCurve(rows, options.at, options), 1e-9 * standardDeviation(rows.y));
});

test.each([{ bandwidth: 1e306 }, { span: 0.2 }, { bandwidth: 1e306, kernel: "tricube" }])(
  "x as wide as a double holds gives the same curve as x near 1, with %o",
  (options) => {
    const { x, y } = makeRows("random", 3000);
    const unit = 2 ** 1020;
    const wide = smooth(
      x.map((value) => value * unit),
      y,
      options,
    );
    const bandwidth = options.bandwidth && options.bandwidth / unit;
    expectClose(wide.y, smooth(x, y, { ...options, bandwidth }).y);
  },
);
