import { smooth, Smoother } from "kernreg";
import { describe, expect, test } from "vitest";
import { column, evenGrid, largestDifference, mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows } from "../support/shapes.js";
import { coverage, noisy, overSeeds, rootMeanSquareError, wave, widths } from "./support.js";

const inner = evenGrid(0.1, 0.9, 81);

describe("adjust", () => {
  const { x, y } = noisy(wave);

  test("multiplies the bandwidth", () => {
    for (const adjust of [0.3, 1.1, 4]) {
      expect(smooth(x, y, { adjust }).bandwidth / smooth(x, y).bandwidth / adjust).toBeCloseTo(1, 1);
    }
  });

  test("moves the curve without jumps", () => {
    const smoother = new Smoother(x, y);
    const curves = Array.from(
      { length: 600 },
      (_, step) => smoother.smooth({ adjust: 0.25 * 1.005 ** step }).y,
    );
    const steps = curves.slice(1).map((curve, i) => largestDifference(curve, curves[i]));
    smoother.dispose();
    expect(Math.max(...steps)).toBeLessThan(0.012);
  });

  test("runs from interpolation to the least-squares line", () => {
    const few = noisy(wave, { x: evenGrid(0, 1, 41) });
    expect(largestDifference(smooth(few.x, few.y, { adjust: 1e-9, at: "data" }).y, few.y)).toBeLessThan(1e-9);
    const line = smooth(few.x, few.y, { bandwidth: 1e6 });
    expect(largestDifference(smooth(few.x, few.y, { adjust: 1e6 }).y, line.y)).toBeLessThan(0.05);
  });
});

describe("derivatives", () => {
  test("of a clean parabola are exact", () => {
    const { x, y } = noisy((t) => 3 * t * t, { x: evenGrid(0, 1, 50), sd: 0 });
    expect(rootMeanSquareError(smooth(x, y, { derivative: 1 }), (t) => 6 * t)).toBeLessThan(1e-3);
    expect(rootMeanSquareError(smooth(x, y, { derivative: 2 }), () => 6)).toBeLessThan(0.03);
  });

  test("of a noisy wave are close, and their intervals cover", () => {
    const omega = 2 * Math.PI;
    for (const [derivative, truth] of [
      [1, (t) => omega * Math.cos(omega * t)],
      [2, (t) => -(omega ** 2) * wave(t)],
    ]) {
      const fit = (seed) => {
        const { x, y } = noisy(wave, { n: 2000, seed });
        return smooth(x, y, { derivative, at: inner, interval: 0.95 });
      };
      expect(
        overSeeds(20, (seed) => rootMeanSquareError(fit(seed), truth)) / omega ** derivative,
      ).toBeLessThan(0.06 * derivative);
      expect(overSeeds(20, (seed) => coverage(fit(seed), truth))).toBeGreaterThan(0.88);
    }
  });

  test.each([1, -1])("follow the chain rule on x skewed to side %d", (side) => {
    const random = createRandom(3);
    const { x, y } = noisy((t) => Math.log(side * t), {
      x: column(3000, () => side * Math.exp(random.normal())),
      sd: 0.02,
    });
    const at = evenGrid(0.5, 4, 30).map((t) => side * t);
    const relative = (derivative, truth) =>
      smooth(x, y, { derivative, at }).y.map((value, i) => value / truth(at[i]));
    expect(
      largestDifference(
        relative(1, (t) => 1 / t),
        Array(30).fill(1),
      ),
    ).toBeLessThan(0.02);
    expect(
      largestDifference(
        relative(2, (t) => -1 / t ** 2),
        Array(30).fill(1),
      ),
    ).toBeLessThan(0.08);
  });

  test("in a gap are those of the curve drawn across it", () => {
    const x = Float64Array.from([...evenGrid(0, 1, 100), ...evenGrid(4, 5, 100)]);
    const { y } = noisy(wave, { x, sd: 0.1 });
    const [before, here, after] = smooth(x, y, { at: [1.699, 1.7, 1.701] }).y;
    expect(smooth(x, y, { at: [1.7], derivative: 1 }).y[0]).toBeCloseTo((after - before) / 2e-3, 4);
    expect(smooth(x, y, { at: [1.7], derivative: 2 }).y[0]).toBeCloseTo(
      (after - 2 * here + before) / 1e-6,
      3,
    );
  });
});

describe("weights", () => {
  const { x, y } = noisy(wave);
  const counts = x.map((_, i) => 1 + (i % 4));
  const repeated = (values) => [...values].flatMap((value, i) => Array(counts[i]).fill(value));

  test.each([1e-12, 1e12])("that are relative may be scaled by %d", (scale) => {
    const [plain, scaled] = [counts, counts.map((w) => w * scale)].map((weights) =>
      smooth(x, y, { weights, interval: 0.95 }),
    );
    expect(largestDifference(plain.upper, scaled.upper)).toBeLessThan(1e-9);
  });

  test.each([false, true])("that are frequencies equal repeated rows, with robust %s", (robust) => {
    const weighted = smooth(x, y, { weights: counts, weightType: "frequency", interval: 0.95, robust });
    const copied = smooth(repeated(x), repeated(y), { interval: 0.95, robust });
    expect(largestDifference(weighted.upper, copied.upper)).toBeLessThan(1e-9);
    expect(rootMeanSquareError(weighted, wave)).toBeLessThan(0.1);
  });

  test("of 4 as frequencies make copies, which share all their noise and leave the interval as it was", () => {
    const options = { weights: x.map(() => 4), interval: { bias: "ignore" } };
    const ratio =
      mean(widths(smooth(x, y, { ...options, weightType: "frequency" }))) /
      mean(widths(smooth(x, y, options)));
    expect(ratio).toBeCloseTo(1, 1);
  });

  test("of 0 leave the row out", () => {
    const withZeros = smooth([...x, 0.5, x[0], 9], [...y, 100, -100, 3], {
      weights: [...x.map(() => 1), 0, 0, 0],
      interval: 0.95,
    });
    expect(largestDifference(withZeros.upper, smooth(x, y, { interval: 0.95 }).upper)).toBeLessThan(1e-9);
  });

  test.each([
    ["precisions", 0.5],
    ["unrelated to the noise", 0],
  ])("give honest intervals when they are %s", (_, power) => {
    const covered = overSeeds(40, (seed) => {
      const random = createRandom(seed);
      const weights = column(800, () => Math.exp(random.normal()));
      const at = column(800, () => random.uniform());
      const values = at.map((t, i) => wave(t) + (0.4 * random.normal()) / weights[i] ** power);
      return coverage(smooth(at, values, { weights, interval: 0.95 }), wave);
    });
    expect(covered).toBeGreaterThan(0.92);
    expect(covered).toBeLessThan(0.985);
  });
});

describe("outliers", () => {
  const { x, y } = noisy(wave, { sd: 0.2 });

  test.each([5, 1e3, 1e12])("of size %d in a tenth of the rows do not move a robust curve", (size) => {
    const spoilt = y.map((value, i) => value + (i % 10 === 0 ? size : 0));
    expect(rootMeanSquareError(smooth(x, spoilt, { robust: true }), wave)).toBeLessThan(0.06);
  });

  test.each([1e2, 1e9])("a lone one of size %d does not move a robust curve", (size) => {
    const spoilt = y.map((value, i) => value + (i === 17 ? size : 0));
    expect(rootMeanSquareError(smooth(x, spoilt, { robust: true }), wave)).toBeLessThan(0.06);
  });

  test("on one side still count towards the mean without robust", () => {
    const curve = smooth(
      x,
      y.map((value, i) => value + (i % 10 === 0 ? 5 : 0)),
    );
    expect(mean(curve.y.map((value, i) => value - wave(curve.x[i])))).toBeCloseTo(0.5, 1);
  });

  test("on both sides cost little, unasked", () => {
    const spoilt = y.map((value, i) => value + (i % 20 === 0 ? 5 : i % 20 === 10 ? -5 : 0));
    expect(rootMeanSquareError(smooth(x, spoilt), wave)).toBeLessThan(0.1);
  });

  test("a robust curve keeps the sharp turns of clean data", () => {
    const turns = (t) => Math.exp(-(((t - 0.5) / 0.05) ** 2));
    const clean = noisy(turns, { x: evenGrid(0, 1, 200), sd: 0 });
    expect(rootMeanSquareError(smooth(clean.x, clean.y, { robust: true }), turns)).toBeLessThan(1e-3);
  });
});

test.each(["random", "skewed", "tied", "clustered"])(
  "influence gives the estimate from the rows, on %s x",
  (shape) => {
    const { x, y } = makeRows(shape, 900);
    const smoother = new Smoother(x, y, { weights: x.map((_, i) => i % 4) });
    for (const options of [{}, { adjust: 0.6, robust: true }, { derivative: 1 }, { derivative: 2 }]) {
      for (const at of [-0.2, 0.131, 0.4, 0.99]) {
        const influence = smoother.influence(at, options);
        const [expected] = smoother.smooth({ ...options, at: [at] }).y;
        const total = influence.reduce((sum, weight, i) => sum + weight * y[i], 0);
        expect(Math.abs(total - expected)).toBeLessThan(1e-8 * (1 + Math.abs(expected)));
        expect(mean(influence) * 900).toBeCloseTo(options.derivative ? 0 : 1, 6);
      }
    }
    smoother.dispose();
  },
);
