import { KernregError, smooth, Smoother, smoothGroups } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectRefusal } from "../support/expectations.js";

const x = [1, 2, 3, 4, 5, 6];
const y = [1, 0, 1, 1, 0, 1];
const ones = x.map(() => 1);
const dates = x.map((day) => new Date(Date.UTC(2025, 0, day)));

describe("invalid-data", () => {
  const badValues = [Infinity, -Infinity, "seven", "12abc", "0x10", "1,5", "3/4/2025", "2025-02-30"];

  describe.each(["x", "y", "weights"])("in %s", (name) => {
    const withValue = (value) => ({ x, y, weights: ones, [name]: x.with(3, value) });

    test.each(badValues)("%s is shown with its row", (value) => {
      const columns = withValue(value);
      const words = [String(value), new RegExp(`${name} at row 3\\b`)];
      const { weights } = columns;
      expectRefusal(() => smooth(columns.x, columns.y, { bandwidth: 1, weights }), "invalid-data", ...words);
      expectRefusal(() => new Smoother(columns.x, columns.y, { weights }), "invalid-data", ...words);
    });

    test.each([[{}], [[2]], [Symbol("two")], [() => 2], ["1e999"]])("%o is refused", (value) => {
      const columns = withValue(value);
      expectRefusal(() => smooth(columns.x, columns.y, { weights: columns.weights }), "invalid-data");
    });
  });

  test.each([
    ["y", Infinity],
    ["weights", -1],
  ])("a row of %s keeps the caller's number, whatever is sorted or dropped before it", (name, value) => {
    const columns = { x: [9, null, 7, 8, 1, 2], y: y.with(0, NaN), weights: ones.with(2, 0) };
    columns[name] = columns[name].with(4, value);
    const { weights } = columns;
    const words = new RegExp(`${name} at row 4\\b`);
    expectRefusal(() => smooth(columns.x, columns.y, { weights }), "invalid-data", words);
    expectRefusal(() => smooth(columns.x, columns.y, { weights, bandwidth: 1 }), "invalid-data", words);
    expectRefusal(() => new Smoother(columns.x, columns.y, { weights }), "invalid-data", words);
  });

  test.each(["x", "y"])("an infinity deep in a long typed column %s", (name) => {
    const columns = { x: new Float64Array(100_001).map((_, row) => row), y: new Float64Array(100_001) };
    columns[name][100_000] = Infinity;
    expectRefusal(
      () => smooth(columns.x, columns.y, { bandwidth: 2000 }),
      "invalid-data",
      "Infinity",
      /row 100,?000\b/,
    );
  });

  test.each([
    ["a negative weight", () => smooth(x, y, { weights: ones.with(2, -0.5) }), /weight/, "-0.5"],
    ["a short y", () => smooth(x, y.slice(1)), "6", "5"],
    ["short weights", () => smooth(x, y, { weights: ones.slice(2) }), "6", "4"],
    ["no rows", () => smooth([], [])],
    ["no row objects", () => smooth([], { x: "a", y: "b" })],
    ["only missing rows", () => smooth([1, null], [NaN, 2])],
    ["only zero weights", () => smooth(x, y, { bandwidth: 1, weights: x.map(() => 0) })],
    ["a number for a column", () => smooth(5, y)],
    ["a string for a column", () => smooth("123456", y)],
    ["null for a column", () => smooth(null, y)],
  ])("%s", (_, call, ...words) => {
    expectRefusal(call, "invalid-data", ...words);
  });
});

describe("invalid-option", () => {
  const outOfRange = {
    estimator: ["spline-ish", 3],
    kernel: ["gauss", "toString", 2],
    degree: [-1, 4, 1.5, NaN, "one"],
    bandwidth: [0, -2, NaN, Infinity, "wide", true],
    span: [0, -0.1, NaN],
    neighbors: [0, -3, 2.5],
    adjust: [0, -1, NaN, Infinity],
    derivative: [-1, 4, 0.5],
    weightType: ["absolute"],
    robust: [-1, 1.5, "yes"],
    family: ["gamma"],
    temporal: ["yes"],
    points: [0, -5, 2.5, NaN],
    at: ["grid"],
    algorithm: ["fast"],
  };

  for (const [name, values] of Object.entries(outOfRange)) {
    test.each(values)(`${name}: %s is named and shown`, (value) => {
      expectRefusal(() => smooth(x, y, { [name]: value }), "invalid-option", name, String(value));
    });
  }

  test.each([
    ["bandwith", "bandwidth"],
    ["neighbours", "neighbors"],
    ["Kernel", "kernel"],
    ["weight", "weights"],
  ])("the unknown key %s suggests %s", (typed, meant) => {
    expectRefusal(() => smooth(x, y, { [typed]: 1 }), "invalid-option", typed, meant);
  });

  test.each([
    { span: 0.5, neighbors: 3 },
    { at: [1, 2], points: 5 },
    { degree: 1, derivative: 2 },
    { estimator: "nadaraya-watson", degree: 2 },
    { estimator: "adaptive", kernel: "uniform" },
    { estimator: "priestley-chao", bandwidth: 1, degree: 2 },
    { estimator: "priestley-chao", bandwidth: 1, family: "binomial" },
    { estimator: "gasser-muller", bandwidth: 1, derivative: 3 },
    { estimator: "local-polynomial", bandwidth: 1, boundary: "none" },
    { bandwidth: 1, bins: 100 },
    { bandwidth: "3 days" },
    { bandwidth: 1, derivative: 1, per: "day" },
  ])("%j cannot be honoured, so it is refused and not ignored", (options) => {
    const anyOfThem = new RegExp(Object.keys(options).join("|"));
    expectRefusal(() => smooth(x, y, options), "invalid-option", anyOfThem);
  });

  test.each([0.3, 1])("with dates, a bandwidth of %f points to span", (bandwidth) => {
    expectRefusal(() => smooth(dates, y, { bandwidth }), "invalid-option", "span");
  });

  test.each([{}, { kernel: "tricube" }])(
    "with dates, a bare 30 that was meant as days says so",
    (options) => {
      expectRefusal(() => smooth(dates, y, { bandwidth: 30, ...options }), "invalid-option", '"30 days"');
      expectRefusal(() => new Smoother(dates, y).smooth({ bandwidth: 7 }), "invalid-option", '"7 days"');
    },
  );

  test("a group whose dates are too far apart for the bandwidth costs only its own curve", () => {
    const sparse = [0, 1e11].map((time) => ({ date: new Date(time), y: 1, group: "sparse" }));
    const rows = [...dates.map((date, row) => ({ date, y: y[row], group: "daily" })), ...sparse];
    const curves = smoothGroups(rows, { x: "date", y: "y", by: "group", bandwidth: "2 days" });
    expect(curves.get("daily").n).toBe(6);
    expect(curves.get("sparse").warnings.join()).toMatch("no window");
  });

  test.each(["3 parsecs", "-2 days", "0 days"])("%s is no bandwidth for dates", (bandwidth) => {
    expectRefusal(() => smooth(dates, y, { bandwidth }), "invalid-option", bandwidth);
  });

  test("a Smoother checks its keys too", () => {
    expectRefusal(() => new Smoother(x, y, { wieghts: ones }), "invalid-option", "weights");
  });
});

test("a field that no row has is named", () => {
  const call = () => smooth([{ day: 1, price: 2 }], { x: "day", y: "prize" });
  expect(call).toThrow(KernregError);
  expect(call).toThrow("prize");
});

test("too-large: an absurd grid is refused before any work", () => {
  expectRefusal(() => smooth(x, y, { bandwidth: 1, points: 1e10 }), "too-large", "points");
});

test("a KernregError is an Error with its own name", () => {
  expect(() => smooth([], [])).toThrow(expect.objectContaining({ name: "KernregError" }));
  expect(KernregError.prototype).toBeInstanceOf(Error);
});

test("options after those that name the fields are refused, not ignored", () => {
  const rows = x.map((day, row) => ({ day, share: y[row] }));
  const fields = { x: "day", y: "share" };
  expectRefusal(() => smooth(rows, fields, { bandwidth: 2 }), "invalid-option", "third argument");
  expectRefusal(() => new Smoother(rows, fields, { weights: ones }), "invalid-option", "third argument");
});
