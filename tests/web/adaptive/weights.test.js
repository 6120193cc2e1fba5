// Weights may be precisions, sampling weights, or a way to mute or pin rows. The curve is not told which.
import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { column, evenGrid, largestDifference, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows, overshoot } from "../support/shapes.js";
import { coverage, noisy, overSeeds, rootMeanSquareError, wave } from "./support.js";

const at = evenGrid(0.02, 0.98, 49);

/** Rows whose noise variance is their weight to the power of −`power`. */
function weighted(seed, n, weightOf, power) {
  const random = createRandom(seed);
  const x = column(n, () => random.uniform());
  const weights = column(n, () => weightOf(random));
  return { x, weights, y: x.map((t, i) => wave(t) + 0.3 * random.normal() * weights[i] ** (-power / 2)) };
}

const lognormal = (sd) => (random) => Math.exp(sd * random.normal());
const tenthHeavy = (random) => (random.uniform() < 0.1 ? 100 : 1);

describe.each([
  ["sampling weights", 0],
  ["precisions", 1],
])("with %s", (_, power) => {
  test.each([
    ["lognormal", lognormal(1)],
    ["very uneven", lognormal(2)],
    ["two-valued", tenthHeavy],
  ])("that are %s, the error and the band are those of the weighted rows", (__, weightOf) => {
    const fits = Array.from({ length: 20 }, (___, seed) => {
      const { x, y, weights } = weighted(seed, 1000, weightOf, power);
      const sum = (exponent) => weights.reduce((total, weight) => total + weight ** exponent, 0);
      // What a fit of eight degrees of freedom would have.
      const expected = (0.3 * Math.sqrt(8 * sum(2 - power))) / sum(1);
      return { curve: smooth(x, y, { weights, at, interval: 0.95 }), expected };
    });
    const over = (measure) => overSeeds(fits.length, (seed) => measure(fits[seed - 1]));
    expect(over(({ curve, expected }) => rootMeanSquareError(curve, wave) / expected)).toBeLessThan(1.3);
    expect(over(({ curve }) => coverage(curve, wave))).toBeGreaterThan(0.93);
  });
});

test("a few heavy sampling weights among many rows do not narrow the window", () => {
  for (let seed = 1; seed <= 8; seed++) {
    const { x, y, weights } = weighted(seed, 20_000, lognormal(1), 0);
    expect(smooth(x, y, { weights }).bandwidth / smooth(x, y).bandwidth).toBeGreaterThan(0.7);
  }
});

test.each([1, 5, 60])("%d wild rows of next to no weight change neither the curve nor its band", (count) => {
  const { x, y } = noisy(wave);
  const plain = smooth(x.slice(count), y.slice(count), { at, interval: 0.95 });
  const weights = x.map((_, i) => (i < count ? 1e-20 : 1));
  const wild = y.map((value, i) => (i < count ? 9999 : value));
  const muted = smooth(x, wild, { weights, at, interval: 0.95 });
  for (const key of ["y", "lower", "upper"]) {
    expect(largestDifference(muted[key], plain[key])).toBeLessThan(Math.max(...plain.se));
  }
});

test.each(["random", "skewed", "clustered", "one far x"])("no weights cause a spike on %s x", (shape) => {
  for (let seed = 1; seed <= 100; seed++) {
    const random = createRandom(seed);
    const { x, y } = makeRows(shape, random.pick([8, 20, 100]), seed);
    const orders = random.pick([1, 4, 10, 50]);
    const weights = x.map(() => 10 ** (orders * (seed % 2 ? random.uniform(-1, 1) : random.integer(0, 1))));
    expect(overshoot(smooth(x, y, { weights }), y), `seed ${seed}`).toBeLessThan(0.3);
  }
});

test.each(["random", "tied"])("neither row order nor the weights' unit matters, on %s x", (shape) => {
  const { x, y } = makeRows(shape, 500);
  const random = createRandom(4);
  const weights = x.map(() => lognormal(2)(random));
  const order = random.permutation(500);
  const scaled = take(weights, order).map((weight) => weight * 7e30);
  const given = smooth(x, y, { weights, interval: 0.95 });
  const moved = smooth(take(x, order), take(y, order), { weights: scaled, interval: 0.95 });
  expect(largestDifference(given.upper, moved.upper)).toBeLessThan(1e-9);
});
