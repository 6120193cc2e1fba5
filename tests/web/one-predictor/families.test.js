import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column, evenGrid } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

const x = evenGrid(0, 1, 200);
const windows = [{ bandwidth: 0.05 }, { kernel: "epanechnikov", bandwidth: 0.1 }, { span: 0.3 }];

describe.each(windows)("local likelihood with %j", (window) => {
  test.each(["binomial", "poisson"])("%s at degree 0 is the local mean", (family) => {
    const random = createRandom(3);
    const y = x.map(() => random.integer(0, 1));
    expectClose(
      smooth(x, y, { ...window, family, degree: 0 }).y,
      smooth(x, y, { ...window, degree: 0 }).y,
      1e-7,
    );
  });

  test.each([
    ["binomial", (t) => 1 / (1 + Math.exp(2 - 5 * t))],
    ["poisson", (t) => Math.exp(1 + 2 * t)],
  ])("%s reproduces a line on the link scale, and answers on the scale of y", (family, meanAt) => {
    const curve = smooth(x, x.map(meanAt), { ...window, family });
    expectClose(curve.y, curve.x.map(meanAt), 1e-6);
  });

  test.each([0, 1, 2, 3])("degree %i stays a probability under perfect separation", (degree) => {
    const separated = x.map((value) => value > 0.5);
    const { y } = smooth(x, separated, { ...window, family: "binomial", degree });
    expect(Math.min(...y)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...y)).toBeLessThanOrEqual(1);
    expectClose([y[0], y[100], y[300], y[400]], [0, 0, 1, 1], 0.05);
  });

  test.each([0, 1, 2, 3])("degree %i stays a finite rate through a run of zeros", (degree) => {
    const counts = x.map((value, row) => (value < 0.6 ? 0 : 3 + (row % 5)));
    const { y } = smooth(x, counts, { ...window, family: "poisson", degree });
    expect(Math.min(...y)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...y)).toBeLessThan(10);
    expectClose([y[0], y[100]], [0, 0], 0.05);
  });
});

test.each([
  ["binomial", 2],
  ["binomial", -0.25],
  ["poisson", -1],
])("%s refuses a y of %f", (family, value) => {
  const call = () => smooth([1, 2, 3, 4], [0, 1, value, 1], { family, bandwidth: 1 });
  expectRefusal(call, "invalid-data", String(value));
});

test("a Poisson fit that curves sharply across a wide window is the direct sum", () => {
  const random = createRandom(5);
  const clusters = evenGrid(0, 1, 3000).map(() => random.pick([0, 0.5, 1]) + 0.001 * random.normal());
  const counts = clusters.map((t) => Math.round(3 * Math.exp(3.6 * (t - 0.5) ** 2) + random.uniform()));
  const options = { family: "poisson", degree: 2, bandwidth: 15, at: [0, 0.3, 1] };
  const direct = smooth(clusters, counts, { ...options, algorithm: "direct" });
  expectClose(smooth(clusters, counts, options).y, direct.y);
});

test.each([2, 3])(
  "near separation, a logistic fit of degree %i has one value, alone or on the grid",
  (degree) => {
    for (let seed = 1; seed <= 12; seed++) {
      const random = createRandom(seed);
      const x = column(80, () => random.uniform());
      const y = x.map((t) => Number(random.uniform() < 1 / (1 + Math.exp(5 - 10 * t))));
      const options = { family: "binomial", degree, bandwidth: 0.06 };
      const grid = smooth(x, y, { ...options, points: 101 });
      const alone = grid.x.map((t) => smooth(x, y, { ...options, at: [t] }).y[0]);
      expectClose(alone, grid.y, 1e-6, `seed ${seed}`);
    }
  },
);
