import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { column, evenGrid, largestDifference, mean, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { bandOnShape, makeRows, overshoot, shapeNames } from "../support/shapes.js";
import { noisy, overSeeds, rootMeanSquareError, wave, widths } from "./support.js";

describe("the default curve on few or degenerate rows", () => {
  test("one row gives its y everywhere", () => {
    expect([...smooth([4], [2.75], { at: [-10, 4, 9] }).y]).toEqual([2.75, 2.75, 2.75]);
  });

  test("two rows give their line", () => {
    expect(
      largestDifference(smooth([1, 3], [2, 6], { at: [0, 1, 2, 3, 5] }).y, [0, 2, 4, 6, 10]),
    ).toBeLessThan(1e-9);
  });

  test("three rows give a curve among them", () => {
    expect(overshoot(smooth([2, 5, 9], [4.2, 5.9, 5.1]), [4.2, 5.9, 5.1])).toBeLessThan(0.05);
  });

  test("one distinct x gives the mean, Student's interval and no slope", () => {
    const [x, y] = [Array(6).fill(3), [1, 4, 2, 8, 5, 7]];
    const curve = smooth(x, y, { at: [3], interval: { bias: "ignore" } });
    expect(curve.y[0]).toBeCloseTo(4.5, 12);
    // R: t.test(y)$conf.int
    expect(curve.lower[0]).toBeCloseTo(1.626004, 5);
    expect(smooth(x, y, { at: [3], derivative: 1 }).y[0]).toBeNaN();
  });

  test.each([0, -7.25, 1e12])("constant y = %d comes back exactly, in an empty band", (level) => {
    const { x } = noisy(wave, { n: 60 });
    const curve = smooth(x, Array(60).fill(level), { interval: 0.95, robust: true });
    expect(new Set(curve.y)).toEqual(new Set([level]));
    expect(largestDifference(curve.lower, curve.upper)).toBeLessThan(1e-100);
  });

  test.each([3, 4, 10, 200, 5000])("an exact line of %d rows comes back, and goes on", (n) => {
    const { x, y } = noisy((t) => 2 - 3 * t, { n, sd: 0 });
    const at = evenGrid(-2, 3, 51);
    expect(
      largestDifference(
        smooth(x, y, { at }).y,
        at.map((t) => 2 - 3 * t),
      ),
    ).toBeLessThan(1e-8);
  });

  test.each([30, 1000, 50_000])("a clean curve of %d rows is followed closely", (n) => {
    const { x, y } = noisy(wave, { x: evenGrid(0, 1, n), sd: 0 });
    expect(rootMeanSquareError(smooth(x, y), wave)).toBeLessThan(n < 100 ? 1e-3 : 1e-5);
  });
});

describe("no gaps and no spikes", () => {
  test.each(shapeNames)("on %s x, at any n", (shape) => {
    for (const n of [4, 5, 7, 12, 25, 60, 150, 2000]) {
      for (const seed of [1, 2, 3]) {
        const { x, y } = makeRows(shape, n, seed);
        const curve = smooth(x, y, { interval: 0.95 });
        expect(overshoot(curve, y), `n = ${n}, seed ${seed}`).toBeLessThan(0.3);
        expect(
          widths(curve).every((width) => width > 0 && width < Infinity),
          `n = ${n}, seed ${seed}`,
        ).toBe(true);
      }
    }
  });

  test.each(shapeNames)("on %s x, a narrow 95% band covers the true curve", (shape) => {
    const { covered, width } = bandOnShape(shape, (x, y) => smooth(x, y, { at: "data", interval: 0.95 }));
    expect(covered).toBeGreaterThan(0.92);
    expect(width).toBeLessThan(0.25);
  });

  test.each([10, 1e4, 1e12, -1e12, 1e100])("one row at x = %d leaves the rest their curve", (far) => {
    const { x, y } = noisy(wave);
    const [allX, allY] = [
      [...x, far],
      [...y, 0.5],
    ];
    expect(rootMeanSquareError(smooth(allX, allY, { at: evenGrid(0, 1, 101) }), wave)).toBeLessThan(0.08);
    expect(overshoot(smooth(allX, allY), allY)).toBeLessThan(0.3);
  });

  test("two clusters far apart are each resolved", () => {
    const { x, y } = noisy(wave, { n: 600 });
    const curve = smooth(
      x.map((t, i) => t + (i % 2) * 1e6),
      y,
      { at: evenGrid(0, 1, 101) },
    );
    expect(rootMeanSquareError(curve, wave)).toBeLessThan(0.08);
  });

  test("two long tails of x are smoothed, and the middle keeps its detail and derivatives", () => {
    const random = createRandom(2);
    const { x, y } = noisy(Math.atan, {
      x: column(20_000, () => Math.tan(Math.PI * (random.uniform() - 0.5))),
    });
    const at = evenGrid(-5, 5, 101);
    expect(rootMeanSquareError(smooth(x, y), Math.atan)).toBeLessThan(0.25);
    expect(rootMeanSquareError(smooth(x, y, { at }), Math.atan)).toBeLessThan(0.02);
    expect(rootMeanSquareError(smooth(x, y, { at, derivative: 1 }), (t) => 1 / (1 + t * t))).toBeLessThan(
      0.03,
    );
    expect(
      rootMeanSquareError(smooth(x, y, { at, derivative: 2 }), (t) => (-2 * t) / (1 + t * t) ** 2),
    ).toBeLessThan(0.08);
  });

  test("noise that grows into a sparse tail is not taken for curve", () => {
    const reversals = overSeeds(20, (seed) => {
      const random = createRandom(seed);
      const x = column(80, () => Math.exp(2 * random.normal()));
      const { y } = smooth(
        x,
        x.map((t) => t ** 0.75 * Math.exp(0.5 * random.normal())),
      );
      const falls = y.slice(1).reduce((sum, value, i) => sum + Math.max(0, y[i] - value), 0);
      return falls / Math.max(...y);
    });
    expect(reversals).toBeLessThan(0.1);
  });
});

describe("the default curve is the same", () => {
  test.each(["random", "tied", "skewed"])("in any row order, on %s x", (shape) => {
    const { x, y } = makeRows(shape, 700);
    const order = createRandom(5).permutation(700);
    for (const options of [{ interval: 0.95 }, { interval: { method: "bootstrap" }, robust: true }]) {
      const [given, shuffled] = [smooth(x, y, options), smooth(take(x, order), take(y, order), options)];
      expect(largestDifference(given.y, shuffled.y)).toBeLessThan(1e-10);
      expect(largestDifference(given.upper, shuffled.upper)).toBeLessThan(1e-10);
    }
  });

  test.each([
    [1.7e12, 864e5, 1e6, 1],
    [0, 1e-15, 0, 1e-20],
    [-3, 1e200, 5e200, -1e200],
    [0, 1e-200, 0, 1e-200],
  ])("for x = %d + %d t and y = %d + %d v", (origin, unit, level, scale) => {
    for (const [shape, n] of [
      ["random", 500],
      ["even", 121],
      ["even", 1001],
      ["skewed", 300],
      ["tied", 400],
    ]) {
      const { x, y } = makeRows(shape, n);
      const plain = smooth(x, y, { interval: 0.95 });
      const moved = smooth(
        x.map((t) => origin + unit * t),
        y.map((v) => level + scale * v),
        { interval: 0.95 },
      );
      expect(
        largestDifference(
          moved.y.map((v) => (v - level) / scale),
          plain.y,
        ),
      ).toBeLessThan(1e-7);
      expect(
        largestDifference(
          moved.se.map((v) => v / Math.abs(scale)),
          plain.se,
        ),
      ).toBeLessThan(1e-7);
    }
  });

  test("at a location, whatever other locations are asked for", () => {
    const { x, y } = noisy(wave);
    const grid = smooth(x, y, { interval: { kind: "simultaneous" } });
    const one = smooth(x, y, { at: [grid.x[137]], interval: { kind: "simultaneous" } });
    expect([one.y[0], one.upper[0]]).toEqual([grid.y[137], grid.upper[137]]);
  });
});

test("beyond the data the curve is a line with no corner, and its interval widens", () => {
  const { x, y } = noisy(wave, { x: evenGrid(0, 1, 200) });
  for (const at of [
    [1 - 1e-7, 1, 1.1, 1.2, 1.3],
    [1e-7, 0, -0.1, -0.2, -0.3],
  ]) {
    const curve = smooth(x, y, { at, interval: 0.95 });
    const slopes = at.slice(1).map((t, i) => (curve.y[i + 1] - curve.y[i]) / (t - at[i]));
    expect(largestDifference(slopes, Array(4).fill(mean(slopes)))).toBeLessThan(1e-3);
    for (const i of [1, 2, 3]) expect(curve.se[i + 1]).toBeGreaterThan(1.2 * curve.se[i]);
  }
});

test("a stray last row seldom sets the slope beyond the data", () => {
  const errors = column(400, (seed) => {
    const { x, y } = noisy(wave, { n: 25, sd: 0.25, seed });
    return Math.abs(smooth(x, y, { at: [Math.max(...x) + 0.05] }).y[0] - wave(Math.max(...x) + 0.05));
  });
  expect(Math.max(...errors)).toBeLessThan(1.5);
});

test("the window narrows at a sharp feature, and stays wide elsewhere", () => {
  const peak = (t) => t + Math.exp(-(((t - 0.75) / 0.015) ** 2));
  const { x, y } = noisy(peak, { n: 2000, sd: 0.1 });
  const { bandwidths, y: fitted } = smooth(x, y, { at: [0.2, 0.75] });
  expect(bandwidths[0]).toBeGreaterThan(3 * bandwidths[1]);
  expect(fitted[1]).toBeCloseTo(1.75, 1);
});
