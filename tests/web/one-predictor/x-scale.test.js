import { estimators, smooth, Smoother } from "kernreg";
import { expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

const random = createRandom(9);
const x = column(150, () => 10 ** (6 * random.uniform() - 2));
const y = x.map((dose) => 1 / (1 + (3 / dose) ** 2) + 0.05 * random.normal());
const logs = x.map(Math.log);
const xScale = "log";

test.each(Object.keys(estimators))("%s along log x is its fit to the logarithms", (estimator) => {
  const curve = smooth(x, y, { estimator, xScale, at: "data" });
  expect(curve.x).toEqual(Float64Array.from(x));
  expectClose(curve.y, smooth(logs, y, { estimator, at: "data" }).y, 1e-7);
});

test("the grid is even in log x, and ends on the rows' own x", () => {
  const weights = x.map((_, row) => 1 + (row % 3));
  const curve = smooth(x, y, { xScale, weights, interval: 0.95 });
  const plain = smooth(logs, y, { weights, interval: 0.95 });
  expect([curve.x[0], curve.x.at(-1)]).toEqual([Math.min(...x), Math.max(...x)]);
  expectClose(curve.x.map(Math.log), plain.x, 1e-12);
  expectClose(curve.upper, plain.upper, 1e-7);
});

test("a slope is per unit of x, and influence gives it", () => {
  const options = { xScale, bandwidth: 0.7, derivative: 1 };
  const smoother = new Smoother(
    x,
    logs.map((value) => 2 * value),
  );
  expectClose(smoother.smooth({ ...options, at: [0.5, 40] }).y, [4, 0.05]);
  expect(
    smoother.influence(40, options).reduce((sum, weight, row) => sum + weight * 2 * logs[row], 0),
  ).toBeCloseTo(0.05, 9);
  smoother.dispose();
});

test("x too close for their logarithms to differ are ties", () => {
  const close = [1e15, 1e15 + 0.125, 2e15, 3e15, 4e15];
  const curve = smooth(close, [1, 3, 2, 2, 2], { xScale, estimator: "lowess", at: "data" });
  expect(curve.y[0]).toBe(curve.y[1]);
});

test("what has no logarithm is refused", () => {
  expect(() => smooth(x.with(7, 0), y, { xScale })).toThrow(
    expect.objectContaining({ code: "invalid-data", row: 7 }),
  );
  expectRefusal(() => smooth(x, y, { xScale, at: [-1] }), "invalid-data", "at above 0");
  expectRefusal(() => smooth(x, y, { xScale, temporal: true }), "invalid-option", "Dates");
  expectRefusal(() => smooth(x, y, { xScale, derivative: 2 }), "invalid-option", "slope");
});
