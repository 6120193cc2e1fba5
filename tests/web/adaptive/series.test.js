import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { evenGrid, largestDifference } from "../support/numbers.js";
import { coverage, noisy, overSeeds, rootMeanSquareError, series, wave } from "./support.js";

describe.each([
  ["one row a time", {}],
  ["several rows a time", { times: 250, perTime: 4, ownSd: 0.3 }],
  ["more rows than runs", { times: 40_000, rho: 0.9 }],
])("serially correlated noise, %s", (_, settings) => {
  const seeds = settings.times > 1000 ? 3 : 20;
  const measure = (score, options) =>
    overSeeds(seeds, (seed) => {
      const { x, y } = series(wave, { ...settings, seed });
      return score(smooth(x, y, { interval: 0.95, ...options }), wave);
    });

  test('is followed only with correlation: "none"', () => {
    expect(measure(rootMeanSquareError)).toBeLessThan(
      0.6 * measure(rootMeanSquareError, { correlation: "none" }),
    );
  });

  test("widens the interval enough", () => {
    expect(measure(coverage)).toBeGreaterThan(0.9);
  });
});

test("independent noise gives the same curve with either correlation setting", () => {
  const { x, y } = noisy(wave);
  expect(largestDifference(smooth(x, y).y, smooth(x, y, { correlation: "none" }).y)).toBe(0);
});

describe("a cycle that is not taken out is curve, not noise", () => {
  test.each([
    { times: 72, period: 12, sd: 0.4, rho: 0 },
    { times: 480, period: 12, sd: 0.7, rho: 0 },
    { times: 1500, period: 7, sd: 0.3, rho: 0 },
    { times: 3000, period: 100, sd: 0.5, rho: 0.6 },
  ])(
    "every $period of $times rows, under noise of sd $sd and correlation $rho",
    ({ period, ...settings }) => {
      const truth = (t) => 4 * t * t + wave((t * (settings.times - 1)) / period);
      const error = overSeeds(5, (seed) => {
        const { x, y } = series(truth, { ...settings, seed });
        return rootMeanSquareError(smooth(x, y, { at: "data", season: "none" }), truth);
      });
      // Flattening the season would leave 0.71.
      expect(error).toBeLessThan(0.42);
    },
  );

  test.each([
    [300, 1, 0.06],
    [300, 10, 0.4],
    [5000, 1, 0.2],
  ])("a million rows show %d cycles under noise of sd %d", (cycles, sd, most) => {
    const truth = (t) => wave(cycles * t);
    const { x, y } = noisy(truth, { n: 1e6, sd });
    expect(rootMeanSquareError(smooth(x, y, { at: evenGrid(0, 1, 20_011) }), truth)).toBeLessThan(most);
  });
});
