import { smooth } from "kernreg";
import { expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { createRandom } from "../support/random.js";
import { referenceCurve } from "../support/reference.js";
import { count, coverage, scenarios, squaredError } from "./support.js";

const random = createRandom(1);
const x = count(1500)
  .map(() => 1.7e12 + Math.round(random.uniform(0, 5000)))
  .sort((a, b) => a - b);
const y = x.map((time) => 100 + Math.sin(time / 300) + 0.3 * random.normal());
const weights = x.map(() => random.uniform(0.5, 2));

const cases = ["gaussian", "epanechnikov", "tricube", "uniform", "cosine"].flatMap((kernel) =>
  [0, 1, 2, 3].flatMap((degree) => [90, 2500].map((bandwidth) => ({ kernel, degree, bandwidth }))),
);

test.each(cases)("%o is the textbook fit to the rows so far", (options) => {
  const at = [x[40], x[700], x[1100] + 0.5, x.at(-1)];
  const expected = at.map((x0) => {
    const end = x.findLastIndex((value) => value <= x0) + 1;
    const past = { x: x.slice(0, end), y: y.slice(0, end), weights: weights.slice(0, end) };
    return referenceCurve(past, [x0], options)[0];
  });
  expectClose(smooth(x, y, { ...options, weights, at, causal: true }).y, expected, 1e-8);
});

test("adjust multiplies the bandwidth, and an empty window is a gap", () => {
  const options = { causal: true, kernel: "tricube", at: [x[500], x.at(-1) + 101] };
  const curve = smooth(x, y, { ...options, bandwidth: 50, adjust: 2 });
  expect(curve.y).toEqual(smooth(x, y, { ...options, bandwidth: 100 }).y);
  expect(curve.y.map(Number.isNaN)).toEqual(Float64Array.of(0, 1));
});

test.each([0, 1, 2])("at degree %i, auto comes near the best bandwidth chosen afterwards", (degree) => {
  const series = scenarios["smooth trends"]["three waves"](1);
  const fit = (bandwidth) =>
    smooth(series.x, series.y, {
      causal: true,
      estimator: "local-polynomial",
      degree,
      bandwidth,
      interval: 0.95,
    });
  const best = Math.min(...count(12).map((k) => squaredError(fit(2 * 1.4 ** k).y, series.truth)));
  expect(squaredError(fit("auto").y, series.truth)).toBeLessThan(1.3 * best);
  expect(coverage(fit("auto"), series.truth)).toBeGreaterThan(0.92);
});
