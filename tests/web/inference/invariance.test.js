// What must not change a curve that is chosen from the data, its band, or its diagnostics.
import { smooth, Smoother, spline } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { column, evenGrid, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows } from "../support/shapes.js";

const banded = (options) => (x, y, more) => smooth(x, y, { interval: 0.95, points: 21, ...options, ...more });

describe.each([
  ["the default curve, simultaneously", banded({ interval: { kind: "simultaneous" } })],
  ["an automatic line", banded({ degree: 1 })],
  ["an automatic slope", banded({ degree: 2, derivative: 1 }), 0],
  ["a span's prediction", banded({ span: 0.4, degree: 2, interval: { kind: "prediction" } })],
  ["Gasser–Müller", banded({ estimator: "gasser-muller" })],
  ["Priestley–Chao", banded({ estimator: "priestley-chao" })],
  ["the spline", (x, y, more) => spline(x, y, { interval: 0.95, points: 21, ...more })],
])("%s", (_, fit, followsLevel = 1) => {
  const expectSame = (curve, expected, restore = (value) => value) => {
    for (const key of ["y", "lower", "upper"]) expectClose(curve[key].map(restore), expected[key], 1e-4, key);
  };

  test.each(["random", "tied", "skewed"])("ignores row order and the units of y, on %s x", (shape) => {
    const { x, y } = makeRows(shape, 200);
    const order = createRandom(2).permutation(200);
    const moved = take(y, order).map((value) => 3e150 + 7e149 * value);
    expectSame(fit(take(x, order), moved), fit(x, y), (value) => (value - followsLevel * 3e150) / 7e149);
  });

  test("takes frequencies as repeated rows", () => {
    const { x, y } = makeRows("tied", 150);
    const random = createRandom(3);
    const weights = column(150, () => random.integer(0, 3));
    const repeat = (values) => [...values].flatMap((value, row) => Array(weights[row]).fill(value));
    expectSame(fit(x, y, { weights, weightType: "frequency" }), fit(repeat(x), repeat(y)));
  });
});

test.each([1, 2, 3])("an automatic bandwidth reproduces a polynomial of degree %i", (degree) => {
  const polynomial = (t) => (t - 0.4) ** degree - t / 3;
  for (const shape of ["random", "even", "tied"]) {
    const { x } = makeRows(shape, 200);
    const curve = smooth(x, x.map(polynomial), { degree, at: evenGrid(0.05, 0.95, 19) });
    expectClose(curve.y, curve.x.map(polynomial), 1e-8, shape);
  }
});

test.each([{}, { degree: 1 }, { estimator: "gasser-muller" }])(
  "%j has the same df in any units",
  (options) => {
    const { x, y } = makeRows("random", 200);
    const [plain, moved] = [1, 1e200].map((unit) => {
      const smoother = new Smoother(
        x.map((t) => unit * t),
        y.map((value) => value / unit),
      );
      const { df } = smoother.diagnose(options);
      smoother.dispose();
      return df;
    });
    expect(moved).toBeCloseTo(plain, 4);
  },
);
