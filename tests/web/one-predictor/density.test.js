import { density } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column, evenGrid, mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

const random = createRandom(3);
const waits = column(5000, () => -Math.log(random.uniform()));
const shares = column(300, () => Math.sqrt(random.uniform()));
const normal = (u) => Math.exp(-0.5 * u * u) / Math.sqrt(2 * Math.PI);
const KERNELS = { gaussian: normal, epanechnikov: (u) => 0.75 * Math.max(0, 1 - u * u) };

function areaOf({ x, y }) {
  return y.subarray(1).reduce((sum, value, i) => sum + ((value + y[i]) / 2) * (x[i + 1] - x[i]), 0);
}

/** Jones and Foster's estimate on [0, 1], from the linear boundary kernel as they write it. */
function boundaryCorrected(x, x0, kernel, h) {
  const steps = 4000;
  const us = column(steps, (i) => (x0 - (i + 0.5) / steps) / h);
  const [a0, a1, a2] = [0, 1, 2].map((j) => mean(us.map((u) => u ** j * kernel(u))) / h);
  const average = (weigh) => mean(x.map((value) => weigh((x0 - value) / h))) / h;
  const renormalised = average(kernel) / a0;
  const linear = average((u) => ((a2 - a1 * u) * kernel(u)) / (a0 * a2 - a1 * a1));
  return renormalised * Math.exp(linear / renormalised - 1);
}

describe("bounds", () => {
  test("leave an exponential density its height at 0, and nothing below", () => {
    const curve = density(waits, { bounds: [0, null] });
    expect(curve.x[0]).toBe(0);
    expect(Math.abs(curve.y[0] - 1)).toBeLessThan(0.07);
    expect(curve.bounds).toEqual([0, null]);
    expect(density(waits, { bounds: [0, null], at: [-1e-9, -5] }).y).toEqual(new Float64Array(2));
  });

  test.each([
    ["gaussian", 0.09],
    ["gaussian", 0.6],
    ["epanechnikov", 0.55],
  ])("give the plain formula over its area, for a %s kernel of %f", (kernel, bandwidth) => {
    const x = evenGrid(0, 1, 201);
    const y = x.map((x0) => boundaryCorrected(shares, x0, KERNELS[kernel], bandwidth));
    const expected = y.map((value) => value / areaOf({ x, y }));
    expectClose(density(shares, { bounds: [0, 1], kernel, bandwidth, at: x }).y, expected, 5e-4);
  });

  test.each([
    [shares, { bounds: [0, 1] }],
    [shares, { bounds: [0, 1], bandwidth: 1e6 }],
    [shares, { bounds: [-3, 1], kernel: "uniform", weights: shares }],
    [shares, { bounds: [null, 1], algorithm: "binned" }],
    [waits.map(Math.floor), { bounds: [0, null], kernel: "triangular" }],
    [[0, 0, 0], { bounds: [0, null] }],
    [shares, { bounds: [0, 1], xScale: "log" }],
  ])("keep an area of 1: case %#", (x, options) => {
    const curve = density(x, { ...options, points: 20001 });
    expect(Math.min(...curve.y)).toBeGreaterThanOrEqual(0);
    expect(Math.abs(areaOf(curve) - 1)).toBeLessThan(2e-3);
  });

  test("leave the middle as it is, even beside a pile of zeros", () => {
    const earnings = waits.map((wait, row) => (row % 3 === 0 ? 0 : wait));
    const options = { bandwidth: 0.1, at: [1, 2] };
    expectClose(density(earnings, { ...options, bounds: [0, null] }).y, density(earnings, options).y);
  });

  test("change nothing if they are far from the rows", () => {
    expectClose(density(shares, { bounds: [-50, 50] }).y, density(shares).y);
  });

  test("refuse a row outside them, and what they cannot correct", () => {
    expect(() => density([NaN, 0.5, 7], { bounds: [0, 1] })).toThrow(
      expect.objectContaining({ code: "invalid-data", option: "bounds", row: 2 }),
    );
    const refuses = (options, word) => expectRefusal(() => density(shares, options), "invalid-option", word);
    refuses({ bounds: [1, 0] }, "low below high");
    refuses({ bounds: "auto" }, "[low, high]");
    refuses({ bounds: [0, 1], kernel: "gaussian4" }, "never negative");
    refuses({ bounds: [0, 1], period: 1 }, "no ends");
  });
});

describe("xScale", () => {
  test("gives the density of the logarithms over x, on a grid that is even in them", () => {
    const curve = density(waits, { xScale: "log", points: 2001 });
    const ofLogs = density(waits.map(Math.log), { points: 2001 });
    expectClose(curve.x.map(Math.log), ofLogs.x);
    expectClose(
      curve.y.map((value, i) => value * curve.x[i]),
      ofLogs.y,
    );
    expect(areaOf(curve)).toBeCloseTo(1, 3);
  });

  test("ends on a bound, has nothing at or below 0, and refuses rows there", () => {
    const scores = shares.map((share) => 100 * share);
    const curve = density(scores, { xScale: "log", bounds: [0, 100] });
    expect(curve.x.at(-1)).toBe(100);
    expect(curve.y.at(-1)).toBeGreaterThan(0.015);
    expect(density(scores, { xScale: "log", at: [0, -1] }).y).toEqual(new Float64Array(2));
    expectRefusal(() => density([3, 0, 1], { xScale: "log" }), "invalid-data", "above 0");
  });
});

describe("period", () => {
  const period = 24;
  const offsets = column(400, () => 1.5 * random.normal());
  const hours = offsets.map((offset) => (offset + 23.5) % period);

  test.each([0.5, 6, 40])("gives the wrapped normal kernel of %f", (bandwidth) => {
    const curve = density(hours, { period, bandwidth, points: 49 });
    const turns = evenGrid(-20, 20, 41);
    const wrapped = (distance) =>
      turns.reduce((sum, turn) => sum + normal((distance + turn * period) / bandwidth), 0);
    expectClose(
      curve.y,
      curve.x.map((x0) => mean(hours.map((hour) => wrapped(x0 - hour))) / bandwidth),
    );
  });

  test("counts each row once for the bandwidth, wherever midnight falls", () => {
    const curve = density(hours, { period });
    expect(curve.bandwidth).toBeCloseTo(density(offsets).bandwidth, 9);
    expect([curve.x[0], curve.x.at(-1), curve.n]).toEqual([0, period, 400]);
    expect(areaOf(curve)).toBeCloseTo(1, 6);
  });

  test("finds narrow peaks in any turn", () => {
    expect(areaOf(density([5.03, 24 + 9.01, 240 + 17.77], { period, bandwidth: 0.002 }))).toBeCloseTo(1, 1);
  });
});
