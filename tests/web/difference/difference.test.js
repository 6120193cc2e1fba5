import { difference, smoothGroups, toRows } from "kernreg";
import * as remote from "kernreg/worker";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { createRandom } from "../support/random.js";
import { referenceCurve } from "../support/reference.js";

const { uniform, normal } = createRandom(4);
const rows = Array.from({ length: 360 }, (_, row) => {
  const arm = ["drug", "placebo", "other"][row % 3];
  const x = arm === "drug" ? uniform(0, 0.9) : uniform(0.2, 1);
  return { arm, x, y: Math.sin(5 * x) + (arm === "drug" ? x : 0) + 0.2 * normal(), size: 1 + (row % 4) };
});
const fields = { by: "arm", groups: ["drug", "placebo"], x: "x", y: "y" };
const at = [0.7, 0.3, 0.5];

function columnsOf(arm) {
  const own = rows.filter((row) => row.arm === arm);
  return { x: own.map((row) => row.x), y: own.map((row) => row.y), weights: own.map((row) => row.size) };
}

test.each([
  { kernel: "epanechnikov", bandwidth: 0.2 },
  { bandwidth: 0.1, degree: 2, derivative: 1 },
])("%o is one plain local polynomial less the other", (options) => {
  const [drug, placebo] = fields.groups.map((arm) => referenceCurve(columnsOf(arm), at, options));
  expectClose(
    difference(rows, { ...fields, ...options, weights: "size", at }).y,
    drug.map((value, i) => value - placebo[i]),
  );
});

test("by default it is the difference of the groups' own curves, with their errors added in squares", () => {
  const curves = smoothGroups(rows, { by: "arm", x: "x", y: "y", interval: 0.95, at });
  const [drug, placebo] = fields.groups.map((arm) => curves.get(arm));
  const curve = difference(rows, { ...fields, at });
  expectClose(
    curve.y,
    drug.y.map((value, i) => value - placebo.y[i]),
  );
  expectClose(
    curve.se,
    drug.se.map((value, i) => Math.hypot(value, placebo.se[i])),
  );
  expect(at.every((x, i) => curve.lower[i] < x && x < curve.upper[i])).toBe(true);
  expect(curve.pValue).toBeLessThan(1e-12);
  expect([curve.n, curve.dropped]).toEqual([240, 0]);
});

test("it lies where both groups have rows", () => {
  const curve = difference(rows, fields);
  expect(curve.x[0]).toBe(Math.min(...columnsOf("placebo").x));
  expect(curve.x.at(-1)).toBe(Math.max(...columnsOf("drug").x));
  expect(toRows(curve).every(({ lower, y, upper }) => lower < y && y < upper)).toBe(true);
  expectClose(difference(rows, { ...fields, at: [0.1, 0.95] }).y, [NaN, NaN]);

  const byRow = difference(rows, { ...fields, at: "data" }).y;
  const isInside = ({ arm, x }) => arm !== "other" && x >= curve.x[0] && x <= curve.x.at(-1);
  expect(Array.from(byRow, Number.isFinite)).toEqual(rows.map(isInside));
});

test("swapping the groups turns it over", () => {
  const curve = difference(rows, { ...fields, at });
  const swapped = difference(rows, { ...fields, groups: ["placebo", "drug"], at });
  expectClose(
    swapped.lower,
    curve.upper.map((value) => -value),
  );
  expect(swapped.pValue / curve.pValue).toBeCloseTo(1, 6);
});

test("the p-value depends on neither the band nor the units", () => {
  const close = { ...fields, groups: ["other", "placebo"], at };
  const { pValue, lower } = difference(rows, close);
  const whole = difference(rows, { ...close, interval: { kind: "simultaneous" } });
  expect(whole.lower[0]).toBeLessThan(lower[0]);
  expect(whole.pValue).toBe(pValue);
  const rescaled = difference(rows, {
    ...close,
    x: (row) => 1e9 + 1e3 * row.x,
    y: (row) => 5 - 1e-3 * row.y,
  });
  expect(rescaled.pValue).toBeCloseTo(pValue, 3);
});

test("at one x, the p-values are those of R's t.test on Student's sleep data", () => {
  const first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const sleep = [first, second].flatMap((hours, drug) =>
    hours.map((y, patient) => ({ x: 1, y, drug, patient })),
  );
  const options = { by: "drug", groups: [0, 1], x: "x", y: "y" };
  expect(difference(sleep, { ...options, cluster: "patient" }).pValue).toBeCloseTo(0.00283289, 7);
  expect(difference(sleep, options).pValue).toBeCloseTo(0.07939414, 4);
});

test("curves without noise are equal or they are not", () => {
  const exact = (gap) =>
    difference(rows, { ...fields, y: (row) => 2 * row.x + (row.arm === "drug" ? gap : 0) });
  expect(exact(0).pValue).toBeGreaterThan(0.9);
  expect(exact(0.001).pValue).toBeLessThan(1e-12);
  expect(difference(rows, { ...fields, y: () => 3 }).pValue).toBeGreaterThan(0.9);
});

test("missing rows are counted, but not those of other groups", () => {
  const gappy = rows.map((row, i) => (i < 6 ? { ...row, y: null } : row));
  expect(difference(gappy, fields)).toMatchObject({ n: 236, dropped: 4 });
});

test("columns, dates, labels that are objects and the worker give the same", async () => {
  const start = Date.UTC(2020, 0, 1);
  const columns = {
    arm: rows.map((row) => [row.arm]),
    x: rows.map((row) => new Date(start + 1e10 * row.x)),
    y: rows.map((row) => row.y),
    site: rows.map((_, row) => `site ${row % 20}`),
  };
  const options = { ...fields, groups: [["drug"], ["placebo"]], cluster: "site" };
  const curve = difference(columns, options);
  expect(curve.temporal).toBe(true);
  expect(curve.y[200]).toBeCloseTo((curve.x[200] - start) / 1e10, 0);
  expect(await remote.difference(columns, options)).toEqual(curve);
});

describe("what it cannot do", () => {
  test.each([
    [{ groups: undefined }, "two values of by"],
    [{ groups: ["drug"] }, "two values of by"],
    [{ groups: ["drug", "drug"] }, "different"],
    [{ groups: ["drug", "placbo"] }, 'Did you mean "placebo"'],
    [{ groups: ["drug", 7] }, 'It has "drug", "placebo", "other"'],
    [{ by: "amr" }, "no row has that field"],
    [{ robust: true }, "robust: 3 does not work with difference"],
    [{ breaks: [0.5] }, "breaks.* does not work with difference"],
    [{ interval: { kind: "prediction" } }, "prediction.* does not work with difference"],
    [{ estimator: "lowess" }, "lowess.* does not work with difference"],
    [{ derivative: 1, cluster: "size" }, "cluster"],
  ])("%o is refused by name", (options, words) => {
    expectRefusal(() => difference(rows, { ...fields, ...options }), "invalid-option", new RegExp(words));
  });

  test("groups that do not overlap are refused", () => {
    const apart = { ...fields, x: (row) => row.x + (row.arm === "drug" ? 2 : 0) };
    expectRefusal(() => difference(rows, apart), "invalid-data", "no range of x in common");
  });

  test("an error names the group and the caller's row, in the worker too", async () => {
    const bad = rows.with(40, { ...rows[40], y: Infinity });
    const place = { code: "invalid-data", group: "placebo", row: 40 };
    expect(() => difference(bad, fields)).toThrow(expect.objectContaining(place));
    await expect(remote.difference(bad, fields)).rejects.toMatchObject(place);

    const empty = { ...fields, y: (row) => (row.arm === "drug" ? null : row.y) };
    expectRefusal(() => difference(rows, empty), "invalid-data", 'In group "drug"', "no usable row");
  });
});
