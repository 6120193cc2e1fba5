// Nothing already drawn ever changes.
import { smooth, Smoother, smoothGroups } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { createRandom } from "../support/random.js";
import { awkwardRows, count, DAY, OPTION_SETS } from "./support.js";

const rows = awkwardRows(600);
const columns = { x: "date", y: "value", weights: "size" };
const BY_X = ["x", "y", "lower", "upper", "se"];

describe.each(Object.entries(OPTION_SETS))("%s", (_, own) => {
  const options = { ...columns, causal: true, interval: 0.95, ...own };

  test.each([undefined, "house"])("keeps its past to the bit, with effects: %s", (effects) => {
    const whole = smooth(rows, { ...options, effects });
    for (const length of [30, 77, 299, 425]) {
      const part = smooth(
        rows.filter(({ date }) => date <= rows[length].date),
        { ...options, effects },
      );
      for (const field of BY_X) expect(part[field], field).toEqual(whole[field].slice(0, part.x.length));
    }
    expect(whole.y.every(Number.isFinite)).toBe(true);
    expect(whole.y.slice(20).every((y, i) => whole.lower[i + 20] <= y && y <= whole.upper[i + 20])).toBe(
      true,
    );
  });

  test("rests on earlier rows alone between the rows too", () => {
    const at = [200, 5, 100].map((row) => +rows[row].date + 0.6 * DAY);
    const before = rows.filter(({ date }) => date <= at[0]);
    const [part, whole] = [before, rows].map((given) => smooth(given, { ...options, at }));
    for (const field of BY_X) expect(part[field], field).toEqual(whole[field]);
  });

  test("is the same on a Smoother, in a group, and at the data", () => {
    const expected = smooth(rows, options);
    const smoother = new Smoother(rows, columns);
    smoother.smooth();
    expect(smoother.smooth({ causal: true, interval: 0.95, ...own })).toEqual(expected);
    smoother.dispose();
    expect(smoothGroups(rows, { ...options, by: () => "all" }).get("all")).toEqual(expected);
    const atData = smooth(rows, { ...options, at: "data" });
    expect(atData.y[300]).toBe(expected.y[expected.x.indexOf(+rows[300].date)]);
  });

  test("does not depend on the order of the rows, or the units of y and the weights", () => {
    const { bounds, ...free } = options;
    const shuffled = createRandom(2)
      .permutation(rows.length)
      .map((row) => ({
        ...rows[row],
        value: rows[row].value && 1e-9 * rows[row].value,
        size: 7 * rows[row].size,
      }));
    const scaled = smooth(shuffled, { ...free, bounds: bounds && [1e-9 * bounds[0], null] });
    expectClose(
      scaled.y.map((y) => 1e9 * y),
      smooth(rows, options).y,
      1e-5,
    );
  });
});

test("before the first row there is no curve, and after the last its band widens", () => {
  const last = +rows.at(-1).date;
  const at = [+rows[0].date - 1, last, last + 50 * DAY];
  const { y, se } = smooth(rows, { ...columns, causal: true, interval: 0.95, at });
  expect(y[0]).toBeNaN();
  expect(se[2]).toBeGreaterThan(se[1]);
});

test("a later negative row does not take away the floor from the past", () => {
  const y = count(60).map((row) => Math.max(0, 30 - row) + (row % 3 === 0 ? 1 : 0));
  const options = { causal: true, interval: 0.95, season: "none" };
  const part = smooth(count(60), y, options);
  const whole = smooth(count(61), [...y, -50], options);
  expect(Math.min(...part.lower.slice(3))).toBe(0);
  expect(whole.lower.slice(0, 60)).toEqual(part.lower);
  expect([part.bounds[0], whole.bounds?.[0] ?? null]).toEqual([0, null]);
});

test("frequency weights are repeated rows", () => {
  const random = createRandom(3);
  const counted = count(80).map((x) => ({
    x,
    y: Math.sin(x / 9) + random.normal(),
    times: random.integer(1, 3),
  }));
  const options = { x: "x", y: "y", causal: true, interval: { kind: "prediction" } };
  const weighted = smooth(counted, { ...options, weights: "times", weightType: "frequency" });
  const repeated = smooth(
    counted.flatMap((row) => Array(row.times).fill(row)),
    options,
  );
  for (const field of BY_X) expectClose(weighted[field], repeated[field]);
});

test.each([
  [{ span: 0.3 }, "span"],
  [{ robust: true }, "robust"],
  [{ derivative: 1 }, "derivative"],
  [{ family: "poisson" }, "family"],
  [{ xScale: "log" }, "xScale"],
  [{ bandwidth: "cv" }, "bandwidth"],
  [{ cluster: count(20) }, "cluster"],
  [{ estimator: "spline" }, "spline"],
  [{ kernel: () => 1, bandwidth: 2 }, "kernel"],
  [{ interval: { kind: "simultaneous" } }, "simultaneous"],
  [{ interval: { method: "bootstrap" } }, "bootstrap"],
])("refuses %o by name", (options, word) => {
  expectRefusal(
    () => smooth(count(20), count(20), { causal: true, ...options }),
    "invalid-option",
    word,
    "causal",
  );
});

test("refuses what it cannot compute", () => {
  const fit = (y, options) => () => smooth(count(y.length), y, { causal: true, ...options });
  expectRefusal(fit([1, 2, 1e60]), "invalid-data", "row 2", "Rescale");
  expectRefusal(fit(count(501), { effects: count(501) }), "too-large", "500 labels");
  expectRefusal(fit(count(20), { season: 15 }), "invalid-data", "two whole cycles");
  expectRefusal(fit(count(20), { season: 1.2 }), "invalid-option", "two rows a cycle");
});
