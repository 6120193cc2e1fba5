import { smooth, Smoother } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectRefusal } from "../support/expectations.js";
import { column, evenGrid, largestDifference } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { noisy, wave } from "./support.js";

const x = column(60, (i) => i);
const launch = noisy(() => 400, { x, sd: 20 }).y.fill(0, 0, 35);

describe('bounds: "auto"', () => {
  test("holds y that is never negative at 0, band and all", () => {
    const curve = smooth(x, launch, { interval: 0.95 });
    expect(curve.bounds).toEqual([0, null]);
    expect(Math.min(...curve.lower)).toBe(0);
    const free = smooth(x, launch, { interval: 0.95, bounds: "none" });
    expect(Math.min(...free.lower)).toBeLessThan(0);
    expect(free.bounds).toBeUndefined();
  });

  test("holds 0/1 outcomes from 0 to 1, however rare, and beyond the data too", () => {
    const outcomes = x.map((t) => Number(t >= 58));
    const curve = smooth(x, outcomes, { interval: 0.95, at: evenGrid(-30, 90, 200) });
    expect(curve.bounds).toEqual([0, 1]);
    expect(Math.min(...curve.lower)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...curve.upper)).toBeLessThanOrEqual(1);
    expect(Math.min(...curve.upper)).toBeGreaterThan(0);
  });

  test("finds a ceiling at which y piles up", () => {
    const scores = noisy((t) => 4 * t - 20, { x, sd: 5 }).y.map((value) => Math.min(value, 100));
    const curve = smooth(x, scores, { interval: 0.95 });
    expect(curve.bounds).toEqual([null, 100]);
    expect(Math.max(...curve.upper)).toBe(100);
  });

  test("finds none in ordinary noise, and is not the default of a textbook estimator", () => {
    expect(smooth(x, noisy(wave, { x }).y).bounds).toBeUndefined();
    expect(smooth(x, launch, { bandwidth: 3, degree: 2 }).bounds).toBeUndefined();
  });

  test("lets a falling line go on beyond the data", () => {
    expect(largestDifference(smooth([1, 2, 3], [3, 2, 1], { at: [3, 6] }).y, [1, -2])).toBeLessThan(1e-9);
  });

  test("leaves no step at the end of the data", () => {
    const { y, lower } = smooth(x, launch, { at: [-1e-9, 0], interval: 0.95 });
    expect(largestDifference([y[0], lower[0]], [y[1], lower[1]])).toBeLessThan(1e-6);
  });
});

describe.each([{}, { bandwidth: 0.05 }, { estimator: "spline" }])("given bounds, with %o", (options) => {
  const rows = noisy(wave);
  const bounded = { ...options, bounds: [-0.5, 0.5] };

  test("hold the curve and its band, and leave the middle alone", () => {
    const [curve, free] = [bounded, options].map((given) =>
      smooth(rows.x, rows.y, { ...given, interval: 0.95 }),
    );
    expect([Math.min(...curve.lower), Math.max(...curve.upper)]).toEqual([-0.5, 0.5]);
    expect(curve.y[200]).toBe(free.y[200]);
  });

  test("are met with no corner", () => {
    const { y } = smooth(rows.x, rows.y, { ...bounded, points: 40_001 });
    const slopes = y.slice(1).map((value, i) => 40_000 * (value - y[i]));
    expect(largestDifference(slopes.slice(1), slopes.slice(0, -1))).toBeLessThan(0.5);
  });
});

test("bounds that cannot hold are refused", () => {
  expectRefusal(() => smooth(x, launch, { bounds: [1, 1] }), "invalid-option", /low below high/);
  expectRefusal(() => smooth(x, launch, { bounds: [NaN, 1] }), "invalid-option", /low below high/);
  expectRefusal(() => smooth(x, launch, { bounds: [0] }), "invalid-option", /\[low, high\]/);
  expectRefusal(() => smooth(x, launch, { bounds: [0, 1], derivative: 1 }), "invalid-option", /curve itself/);
});

test("df is the sum of the leverages, and noise is the rows' own", () => {
  const random = createRandom(1);
  const at = evenGrid(0, 1, 2000);
  const smoother = new Smoother(
    at,
    at.map((t) => wave(t) + (t < 0.5 ? 0.1 : 0.4) * random.normal()),
  );
  for (const adjust of [0.5, 1, 2]) {
    expect(smoother.smooth({ adjust }).df / smoother.diagnose({ adjust }).df).toBeCloseTo(1, 1);
  }
  const { noise } = smoother.smooth({ at: [0.8, 0.2] });
  expect(largestDifference(noise.sd, [0.4, 0.1])).toBeLessThan(0.04);
  expect(noise.correlation).toBeLessThan(0.05);
  smoother.dispose();
});
