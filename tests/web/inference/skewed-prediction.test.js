import { smooth, Smoother } from "kernreg";
import { describe, expect, test } from "vitest";
import { mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

const interval = { kind: "prediction", level: 0.9 };

const NOISES = {
  exponential: (x, { uniform }) => Math.sin(6 * x) - Math.log(uniform()),
  "lognormal, with a growing scale": (x, { normal }) => (1 + 3 * x) * Math.exp(0.8 * normal()),
  "skewed to the left": (x, { uniform }) => 2 * x + Math.log(uniform()),
  "rare long delays": (x, { uniform, normal }) =>
    5 + x + normal() - (uniform() < 0.03 ? 25 * Math.log(uniform()) : 0),
  uniform: (x, { uniform }) => x + uniform(),
};

function draw(noise, n, random) {
  const x = Array.from({ length: n }, () => random.uniform());
  return { x, y: x.map((value) => noise(value, random)) };
}

describe.each([
  ["the default curve", {}],
  ["a local line", { bandwidth: 0.06 }],
])("the prediction interval of %s", (_, options) => {
  test.each(Object.keys(NOISES))("leaves a twentieth of new rows on each side: %s", (name) => {
    const random = createRandom(1);
    for (const [n, samples] of [
      [100, 60],
      [3000, 4],
    ]) {
      const misses = Array.from({ length: samples }, () => {
        const [rows, fresh] = [n, 2000].map((size) => draw(NOISES[name], size, random));
        const { lower, upper } = smooth(rows.x, rows.y, {
          ...options,
          interval,
          at: fresh.x,
          bounds: "none",
        });
        return [fresh.y.filter((y, i) => y < lower[i]), fresh.y.filter((y, i) => y > upper[i])];
      });
      for (const side of [0, 1]) {
        const share = mean(misses.map((pair) => pair[side].length / 2000));
        expect(Math.abs(share - 0.05), `side ${side} of ${n} rows`).toBeLessThan(n === 100 ? 0.035 : 0.02);
      }
    }
  });

  test("is symmetric for normal noise", () => {
    const { x, y } = draw((value, { normal }) => value + normal(), 500, createRandom(2));
    const curve = smooth(x, y, { ...options, interval, at: [0.5] });
    expect(curve.upper[0] - curve.y[0]).toBeCloseTo(curve.y[0] - curve.lower[0], 12);
  });

  test("is the same from a Smoother, and widens with the level past the last residual", () => {
    const { x, y } = draw(NOISES.exponential, 200, createRandom(3));
    const smoother = new Smoother(x, y);
    const uppers = [0.5, 0.9, 0.99, 0.999, 0.99999].map((level) => {
      const given = { ...options, interval: { ...interval, level }, at: [0.5] };
      expect(smoother.smooth(given)).toEqual(smooth(x, y, given));
      return smoother.smooth(given).upper[0];
    });
    uppers.slice(1).forEach((upper, k) => expect(upper).toBeGreaterThan(uppers[k] + 0.3));
    smoother.dispose();
  });
});
