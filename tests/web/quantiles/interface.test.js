import { quantiles, Smoother, toRows } from "kernreg";
import * as remote from "kernreg/worker";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { createRandom } from "../support/random.js";
import { drawRows, evenly, lossRatio, TRUTHS } from "./support.js";

const { x, y } = drawRows(TRUTHS.skewed, 600);
const at = evenly(20);

function expectSameCurves(actual, expected, tolerance) {
  for (const [level, curve] of expected) expectClose(actual.get(level).y, curve.y, tolerance);
}

test("the default levels come on one grid", () => {
  const curves = quantiles(x, y);
  expect([...curves.keys()]).toEqual([0.1, 0.5, 0.9]);
  for (const [level, curve] of curves) {
    expect(curve).toMatchObject({ level, estimator: "quantile", n: 600, x: curves.get(0.5).x, warnings: [] });
    expect(curve).not.toHaveProperty("noise");
  }
});

test("a grid that one level needs to be finer is finer for all", () => {
  const counts = drawRows(TRUTHS.counts, 200000);
  const [low, high] = quantiles(counts.x, counts.y, { levels: [0.01, 0.9] }).values();
  expect(low.x.length).toBeGreaterThan(401);
  expect(high.x).toEqual(low.x);
});

test("curves and limits are finite and never cross, whatever the rows", () => {
  const { pick, uniform, normal } = createRandom(5);
  const designs = [
    () => uniform(),
    () => Math.exp(3 * normal()),
    () => pick([1, 2, 7]),
    () => 1.7e12 + 1e3 * uniform(),
    () => 4,
  ];
  const noises = [
    normal,
    () => normal() / normal(),
    () => pick([0, 0, 0, 1]),
    () => Math.max(0, normal()),
    () => 0,
  ];
  const levels = [0.5, 0.001, 0.49, 0.97, 0.03, 0.999];
  for (let trial = 0; trial < 150; trial++) {
    const rows = Array.from({ length: pick([5, 12, 40, 300]) }, pick(designs));
    const [noise, slope] = [pick(noises), pick([0, 1])];
    const values = rows.map((value) => slope * (value - rows[0]) + noise());
    const options = {
      levels,
      interval: 0.9,
      at: [...rows, rows[0] - 50, rows[0] + 50],
      adjust: pick([1, 1, 0.1, 20]),
    };
    const curves = quantiles(rows, values, { ...options, bandwidth: pick(["auto", "auto", 0.01, 5]) });
    const sorted = levels.toSorted().map((level) => curves.get(level));
    const isOrdered = sorted.every(({ y: own, lower, upper }, k) =>
      own.every((value, i) => {
        const isHeld = Number.isFinite(lower[i] + upper[i]) && lower[i] <= value && value <= upper[i];
        return isHeld && (k === 0 || sorted[k - 1].y[i] <= value);
      }),
    );
    expect(isOrdered, `trial ${trial}`).toBe(true);
  }
});

test.each([
  ["one row", [3], [7], () => 7],
  ["a constant", at, at.map(() => 0.1), () => 0.1],
  ["an exact line", at, at.map((value) => 2 * value - 1), (value) => 2 * value - 1],
])("%s is every quantile", (_, rows, values, truth) => {
  for (const curve of quantiles(rows, values, { at: [-1, 0.3, 2] }).values())
    expectClose(curve.y, curve.x.map(truth), 1e-6);
});

test("the order of the rows and the units of x and y change nothing", () => {
  const expected = quantiles(x, y, { at });
  expectSameCurves(quantiles(x.toReversed(), y.toReversed(), { at }), expected, 1e-9);
  const toTime = (value) => 1.7e12 + 1e9 * value;
  const moved = quantiles(
    x.map(toTime),
    y.map((value) => 1e-7 * value),
    { at: at.map(toTime) },
  );
  for (const [level, curve] of expected)
    expectClose(
      moved.get(level).y.map((value) => 1e7 * value),
      curve.y,
      1e-3,
    );
});

test("frequency weights equal repeated rows, and a weight of 0 a missing one", () => {
  const ages = x.map((value) => Math.round(15 * value));
  const weights = x.map((_, i) => i % 4);
  const repeated = (values) => Array.from(values).flatMap((value, i) => Array(weights[i]).fill(value));
  for (const values of [y, y.map(Math.round)]) {
    const weighted = quantiles(ages, values, { weights, weightType: "frequency", points: 30 });
    expectSameCurves(weighted, quantiles(repeated(ages), repeated(values), { points: 30 }), 1e-6);
  }
});

test("adjust smooths, and multiplies a given bandwidth", () => {
  const dfAt = (adjust) => quantiles(x, y, { adjust, levels: [0.9] }).get(0.9).df;
  expect(dfAt(0.4)).toBeGreaterThan(1.5 * dfAt(1));
  expect(dfAt(100)).toBeLessThan(2.1);
  expect(quantiles(x, y, { bandwidth: 0.125, adjust: 2 })).toEqual(quantiles(x, y, { bandwidth: 0.25 }));
});

test("bounds hold the curves and their bands", () => {
  for (const { lower, upper, bounds } of quantiles(x, y, { bounds: [1, 6], interval: 0.95 }).values()) {
    expect(bounds).toEqual([1, 6]);
    expect(Math.min(...lower)).toBeGreaterThanOrEqual(1);
    expect(Math.max(...upper)).toBeLessThanOrEqual(6);
  }
});

test("the floor at zero leaves alone a low quantile of a long-tailed y", () => {
  const truth = (x0, p) => (1 + x0) * (p / (1 - p));
  const rows = drawRows(truth, 5000);
  expect(lossRatio(quantiles(rows.x, rows.y, { levels: [0.1], at }).get(0.1), truth)).toBeLessThan(1.001);
});

test("xScale fits along log x", () => {
  const toDose = (value) => Math.exp(10 * value);
  const curves = quantiles(x.map(toDose), y, { xScale: "log", at: at.map(toDose) });
  expectSameCurves(curves, quantiles(x, y, { at }), 1e-3);
});

test("a level beyond all the rows has a warning", () => {
  const curves = quantiles(x, y, { levels: [0.99, 0.9999] });
  expect(curves.get(0.99).warnings).toEqual([]);
  expect(curves.get(0.9999).warnings[0]).toMatch(/0.9999 lies beyond all 600 rows/);
});

describe("on row objects with dates", () => {
  const rows = Array.from(x, (value, i) => ({
    day: new Date(1.7e12 + Math.round(3e10 * value)),
    ms: i === 3 ? null : y[i],
  }));
  const columns = { x: "day", y: "ms" };

  test("at: data answers each row", () => {
    const curve = quantiles(rows, { ...columns, at: "data", bandwidth: "30 days" }).get(0.9);
    expect(curve).toMatchObject({ n: 599, dropped: 1, temporal: true, bandwidth: 30 * 864e5 });
    expect(curve.y.filter((value, i) => y[i] < value).length / 599).toBeCloseTo(0.9, 1);
  });

  test("toRows names the levels", () => {
    const curves = quantiles(rows, { ...columns, levels: [0.9, 0.2], points: 2 });
    expect(toRows(curves).map(({ level, group }) => [level, group])).toEqual(
      [0.9, 0.9, 0.2, 0.2].map((p) => [p, p]),
    );
    expect(toRows(curves)[3]).toMatchObject({ x: new Date(curves.get(0.2).x[1]), y: curves.get(0.2).y[1] });
  });

  test("a Smoother and the worker give the same curves, whatever was asked before", async () => {
    const smoother = new Smoother(rows, columns);
    const distant = await remote.Smoother.create(rows, columns);
    for (const options of [
      {},
      { adjust: 2 },
      { bandwidth: "2 days" },
      { levels: new Set([0.95, 0.5]), interval: 0.9 },
      {},
    ]) {
      const expected = quantiles(rows, { ...columns, ...options });
      expect(smoother.quantiles(options)).toEqual(expected);
      expect(await distant.quantiles(options)).toEqual(expected);
      expect(await remote.quantiles(rows, { ...columns, ...options })).toEqual(expected);
    }
    smoother.dispose();
    distant.dispose();
  });
});

describe("refusals", () => {
  test.each([
    [[], "levels is empty"],
    [[0, 0.5], "between 0 and 1, not at 0"],
    [[1], "between 0 and 1"],
    [[NaN], "between 0 and 1"],
    [[50, 95], "For a percentile, give 0.5"],
    [[0.5, 0.9, 0.5], "0.5 twice"],
    [["0.5"], "must hold numbers"],
    [0.5, "a list of numbers"],
  ])("levels: %j", (levels, words) => {
    expectRefusal(() => quantiles(x, y, { levels }), "invalid-option", words);
  });

  test("too many levels, or values", () => {
    expectRefusal(() => quantiles(x, y, { levels: evenly(1001) }), "too-large", "1001 levels");
    expectRefusal(
      () => quantiles(x, y, { levels: evenly(1000), points: 50001 }),
      "too-large",
      "50001 locations",
    );
  });

  test.each([
    [{ kernel: "uniform" }, "kernel"],
    [{ degree: 2 }, "degree"],
    [{ span: 0.3 }, "span"],
    [{ bandwidth: "cv" }, "bandwidth"],
    [{ derivative: 1 }, "derivative"],
    [{ robust: true }, "robust"],
    [{ family: "poisson" }, "family"],
    [{ estimator: "spline" }, "estimator"],
    [{ cluster: x }, "cluster"],
    [{ interval: { kind: "prediction" } }, "interval.kind"],
    [{ interval: { method: "bootstrap" } }, "interval.method"],
  ])("%j", (options, name) => {
    expectRefusal(() => quantiles(x, y, options), "invalid-option", name, "does not work with quantiles");
  });
});
