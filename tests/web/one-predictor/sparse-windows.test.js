// Windows with too little in them: gaps, lost rank, and the automatic bandwidth's promise of neither.
import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { column } from "../support/numbers.js";
import { secondOrderKernels } from "../support/reference.js";
import { makeRows, shapeNames } from "../support/shapes.js";

const compactKernels = secondOrderKernels.filter((kernel) => kernel !== "gaussian");

/** Repeating every row changes no fit, and takes the call from the direct sum to the fast paths. */
describe.each([1, 20_000])("with each row given %i times", (copies) => {
  const repeat = (values) => column(copies * values.length, (row) => values[row % values.length]);
  const fit = (x, y, options) => smooth(repeat(x), repeat(y), options);

  test.each(compactKernels)("an empty %s window is a gap, and its edge is open", (kernel) => {
    const curve = fit([0, 1, 9, 10], [1, 2, 7, 9], { kernel, bandwidth: 2, degree: 0, points: 11 });
    expectClose(curve.y.subarray(2, 9), [2, NaN, NaN, NaN, NaN, NaN, 7]);
  });

  test("a window whose rows all have weight 0 is a gap", () => {
    const weights = repeat([1, 0, 1]);
    const curve = fit([0, 5, 10], [1, 2, 3], { kernel: "biweight", bandwidth: 2, weights, points: 3 });
    expectClose(curve.y, [1, NaN, 3]);
  });

  test("the Gaussian's grid has gaps beyond two bandwidths from every row, but `at` has none", () => {
    const line = [0, 1, 9, 10];
    const onGrid = fit(line, line, { bandwidth: 1.1, points: 11 });
    expectClose(onGrid.y, [0, 1, 2, 3, NaN, NaN, NaN, 7, 8, 9, 10]);
    expectClose(fit(line, line, { bandwidth: 1.1, at: onGrid.x }).y, onGrid.x);
  });

  test("far from the data the Gaussian gives the nearest row's value", () => {
    const curve = fit([0, 1, 2], [4, 9, 6], { bandwidth: 0.01, degree: 0, at: [-1e6, 0.6, 1e9] });
    expectClose(curve.y, [4, 9, 6]);
  });

  describe.each([
    { origin: 0, unit: 1 },
    { origin: 0, unit: 1e-15 },
    { origin: 1.7e12, unit: 1000 },
  ])("at origin $origin and unit $unit", ({ origin, unit }) => {
    const place = (values) => values.map((value) => origin + unit * value);

    test.each(secondOrderKernels)("%s drops a cubic to the degree that the rows support", (kernel) => {
      const options = { kernel, bandwidth: 5 * unit, degree: 3, at: place([0.5]) };
      expectClose(fit(place([1, 1]), [2, 4], options).y, [3]);
      expectClose(fit(place([0, 2]), [0, 4], options).y, [1]);
      const parabola = fit(place([0, 1, 2]), [0, 1, 4], options);
      expectClose(parabola.y, [0.25]);
      expect(parabola.warnings.join()).toMatch(/degree/);
    });

    test("a derivative above the supported degree is NaN", () => {
      const options = { bandwidth: 5 * unit, degree: 3, at: place([0.5]) };
      const derivativeOf = (derivative) => fit(place([0, 2]), [0, 4], { ...options, derivative }).y[0];
      expectClose([unit * derivativeOf(1), derivativeOf(2), derivativeOf(3)], [2, NaN, NaN]);
    });
  });

  test("a row of weight 0 does not support a degree", () => {
    const curve = fit([0, 1], [3, 100], { bandwidth: 1, weights: repeat([1, 0]), at: [0.5] });
    expectClose(curve.y, [3]);
  });
});

describe.each([{}, { estimator: "local-polynomial" }, { kernel: "epanechnikov" }, { degree: 0 }])(
  "the automatic curve for %j",
  (options) => {
    test.each(shapeNames)("has no gaps and no spikes on %s", (shape) => {
      for (const n of [1, 2, 3, 5, 12, 60, 2000]) {
        const { x, y } = makeRows(shape, n);
        const [low, high] = [Math.min(...y), Math.max(...y)];
        const slack = high - low + 1e-12 * Math.abs(high);
        const curve = smooth(x, y, options);
        expect(Math.min(...curve.y), `n = ${n}`).toBeGreaterThanOrEqual(low - slack);
        expect(Math.max(...curve.y), `n = ${n}`).toBeLessThanOrEqual(high + slack);
      }
    });

    test("is the mean when every x is the same", () => {
      expectClose(smooth([3, 3, 3], [1, 2, 6], { ...options, at: [3] }).y, [3]);
    });

    test("follows a sine through noise", () => {
      const { x, y } = makeRows("random", 2000);
      const at = [0.1, 0.25, 0.5, 0.75, 0.9];
      const truth = at.map((t) => Math.sin(2 * Math.PI * t));
      expectClose(smooth(x, y, { ...options, at }).y, truth, 0.1);
    });
  },
);
