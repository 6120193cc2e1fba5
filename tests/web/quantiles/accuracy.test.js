import { quantiles } from "kernreg";
import { describe, expect, test } from "vitest";
import { readFixture } from "../support/fixtures.js";
import { mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { drawRows, evenly, lossRatio, plainLocalLine, TRUTHS } from "./support.js";

const at = evenly(25);
const levels = [0.03, 0.5, 0.9, 0.99];

/** The root mean square distance of some values from a curve, in its standard errors. */
const distance = (curve, values) =>
  Math.sqrt(mean(curve.y.map((y, i) => ((y - values[i]) / curve.se[i]) ** 2)));

describe("a given bandwidth is local linear quantile regression, to within half a standard error", () => {
  const interval = { bias: "ignore" };
  const fixture = readFixture("quantiles/quantreg");

  test.each(fixture.cases)("as quantreg solves it: $level, $bandwidth, weights $weighted", (known) => {
    const { level, bandwidth, weighted } = known;
    const options = { levels: [level], bandwidth, at: fixture.at, interval, bounds: "none" };
    if (weighted) options.weights = fixture.weights;
    expect(distance(quantiles(fixture.x, fixture.y, options).get(level), known.curve)).toBeLessThan(0.5);
  });

  test.each(["fan", "skewed", "heavy"])("as a plain search solves it: %s", (name) => {
    const rows = drawRows(TRUTHS[name], 250);
    for (const [level, curve] of quantiles(rows.x, rows.y, { bandwidth: 0.07, at: evenly(10), interval })) {
      const plain = curve.x.map((x0) => plainLocalLine(rows, x0, level, 0.07));
      expect(distance(curve, plain)).toBeLessThan(0.5);
    }
  });
});

describe.each(Object.entries(TRUTHS))("%s", (_, truth) => {
  test("every level loses little more than the true quantile", () => {
    const { x, y } = drawRows(truth, 5000);
    for (const [level, curve] of quantiles(x, y, { levels, at }))
      expect(lossRatio(curve, truth), `level ${level}`).toBeLessThan(level === 0.99 ? 1.06 : 1.02);
  });

  test("bands cover the true quantiles", () => {
    const covered = levels.map(() => []);
    for (let seed = 1; seed <= 12; seed++) {
      const { x, y } = drawRows(truth, 1000, seed);
      [...quantiles(x, y, { levels, at, interval: 0.95 }).values()].forEach(({ level, lower, upper }, k) => {
        covered[k].push(...at.map((x0, i) => lower[i] <= truth(x0, level) && truth(x0, level) <= upper[i]));
      });
    }
    for (const hits of covered) expect(mean(hits.map(Number))).toBeGreaterThan(0.85);
  });
});

test("a simultaneous band holds the whole curve", () => {
  const holds = Array.from({ length: 40 }, (_, seed) => {
    const { x, y } = drawRows(TRUTHS.fan, 1000, seed + 1);
    const { lower, upper } = quantiles(x, y, { levels: [0.9], at, interval: { kind: "simultaneous" } }).get(
      0.9,
    );
    return Number(at.every((x0, i) => lower[i] <= TRUTHS.fan(x0, 0.9) && TRUTHS.fan(x0, 0.9) <= upper[i]));
  });
  expect(mean(holds)).toBeGreaterThanOrEqual(0.85);
});

test("each level has its own smoothness", () => {
  const { x, y } = drawRows(
    (x0, p) => x0 + (p < 0.6 ? p : p + (p - 0.6) * (3 + 2.5 * Math.sin(40 * x0))),
    10000,
  );
  const curves = quantiles(x, y, { levels: [0.1, 0.9] });
  expect(curves.get(0.1).df).toBeLessThan(8);
  expect(curves.get(0.9).df).toBeGreaterThan(20);
});

describe("discrete y", () => {
  test("counts give whole numbers, but for the steps between them", () => {
    const { x, y } = drawRows(TRUTHS.counts, 50000);
    for (const [level, curve] of quantiles(x, y, { levels: [0.1, 0.5, 0.9], at: evenly(200) })) {
      expect(
        mean(curve.y.map((value, i) => Number(value === TRUTHS.counts(curve.x[i], level)))),
      ).toBeGreaterThan(0.7);
    }
  });

  test("a level within a pile of zeros is exactly zero", () => {
    const { x, y } = drawRows(TRUTHS.zeros, 2000);
    const curves = quantiles(x, y, { levels: [0.03, 0.5], at: at.slice(0, 8), bounds: "none" });
    for (const curve of curves.values()) expect(Array.from(curve.y)).toEqual(Array(8).fill(0));
  });

  test("0s and 1s switch where their share passes the level", () => {
    const { x, y } = drawRows((x0, p) => Number(p > 1 - x0), 4000);
    const curves = quantiles(x, y, { levels: [0.25, 0.75], at: [0.1, 0.5, 0.9] });
    expect(Array.from(curves.get(0.25).y)).toEqual([0, 0, 1]);
    expect(Array.from(curves.get(0.75).y)).toEqual([0, 1, 1]);
  });
});

test.each([50, 1e6, -1e30])("a few rows at %f hardly move the curves", (wild) => {
  const { x, y } = drawRows(TRUTHS.fan, 2000);
  const spoilt = y.map((value, i) => (i % 400 === 7 ? wild : value));
  for (const curve of quantiles(x, spoilt, { levels: [0.03, 0.5, 0.97], at: evenly(200) }).values())
    expect(lossRatio(curve, TRUTHS.fan)).toBeLessThan(1.04);
});

test("a short burst of slow requests lifts the upper levels alone", () => {
  const truth = (x0, p) => (p > 0.9 && Math.abs(x0 - 0.5) < 0.02 ? 1000 * p : -Math.log(1 - p));
  const { x, y } = drawRows(truth, 20000);
  for (const [level, curve] of quantiles(x, y, { levels: [0.5, 0.95, 0.99], at: [0.3, 0.5, 0.7] }))
    curve.y.forEach((value, i) => expect(Math.abs(value / truth(curve.x[i], level) - 1)).toBeLessThan(0.25));
});

test("a steep trend does not pass for noise", () => {
  const truth = (x0, p) => 1e4 * x0 * x0 - Math.log(1 - p);
  const { x, y } = drawRows(truth, 20000);
  for (const curve of quantiles(x, y, { levels, at }).values())
    expect(lossRatio(curve, truth)).toBeLessThan(1.05);
});

test("copies of the rows do not collapse the fan", () => {
  const { x, y } = drawRows(TRUTHS.fan, 500);
  const copied = (values) => Array.from(values).flatMap((value) => Array(5).fill(value));
  for (const curve of quantiles(copied(x), copied(y), { at }).values())
    expect(lossRatio(curve, TRUTHS.fan)).toBeLessThan(1.1);
});

test("sampling weights give the quantiles of the population", () => {
  const { uniform } = createRandom(3);
  // The upper half of the noise is drawn three times as often as it occurs.
  const shares = Array.from({ length: 6000 }, () => (uniform() < 0.75 ? uniform(0.5, 1) : uniform(0, 0.5)));
  const x = shares.map(() => uniform());
  const y = x.map((x0, i) => TRUTHS.fan(x0, shares[i]));
  const weights = shares.map((p) => (p > 0.5 ? 1 : 3));
  for (const curve of quantiles(x, y, { weights, at }).values())
    expect(lossRatio(curve, TRUTHS.fan)).toBeLessThan(1.02);
});
