import { smooth, Smoother, toRows } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { referenceCurve } from "../support/reference.js";

const x = [7, 1, 4, 4, 9, 2, 6, 3];
const y = [5, 2, 3, 6, 1, 4, 8, 2];
const options = { bandwidth: 2, points: 9 };
const plain = () => smooth(x, y, options);

const DAY = 86_400_000;
const START = Date.UTC(2024, 1, 25);
const dates = x.map((day) => new Date(START + day * DAY));

describe("a column", () => {
  const forms = {
    "a Float64Array": (values) => Float64Array.from(values),
    "a Float32Array": (values) => Float32Array.from(values),
    "an Int16Array": (values) => Int16Array.from(values),
    "a BigInt64Array": (values) => BigInt64Array.from(values, BigInt),
    "a view into a longer buffer": (values) => Float64Array.from([99, ...values, 99]).subarray(1, -1),
    "a frozen array": (values) => Object.freeze([...values]),
    bigints: (values) => values.map(BigInt),
    "numbers as text": (values) => values.map(String),
    "text with signs and exponents": (values) => values.map((value) => `+${value}0e-1`),
    "a mixture": (values) => values.map((value, row) => [value, String(value), BigInt(value)][row % 3]),
    "an iterator that runs once": (values) => values.values(),
    "an iterable with a length but no indices, as Arrow's": (values) => ({
      length: values.length,
      [Symbol.iterator]: () => values.values(),
    }),
  };

  test.each(Object.keys(forms))("may be %s", (form) => {
    const convert = forms[form];
    expect(smooth(convert(x), convert(y), options)).toEqual(plain());
    const weighted = (as) => smooth(x, y, { bandwidth: 2, weights: as(y), at: as(x) });
    expect(weighted(convert)).toEqual(weighted((values) => values));
  });

  test("reads booleans as 0 and 1", () => {
    const flags = y.map((value) => value > 3);
    expect(smooth(x, flags, options)).toEqual(smooth(x, flags.map(Number), options));
  });

  test("is never changed", () => {
    const columns = [x, y, y, x].map((values) => Float64Array.from(values));
    const [xs, ys, weights, at] = columns;
    smooth(xs, ys, { bandwidth: 2, weights, at });
    smooth(xs, ys, { weights, at: "data" });
    expect(columns.map((values) => [...values])).toEqual([x, y, y, x]);
  });
});

describe("dates", () => {
  const daily = { bandwidth: 2 * DAY, points: 9 };

  test("become epoch milliseconds, and mark the curve temporal", () => {
    const curve = smooth(dates, y, daily);
    expect([curve.temporal, plain().temporal]).toEqual([true, false]);
    expect([...curve.x]).toEqual([...plain().x].map((day) => START + day * DAY));
    expectClose(curve.y, plain().y);
  });

  test.each([
    ["2024-02-29", Date.UTC(2024, 1, 29)],
    ["2024-02-29T06:30", Date.UTC(2024, 1, 29, 6, 30)],
    ["2024-02-29T06:30:15.250", Date.UTC(2024, 1, 29, 6, 30, 15, 250)],
    ["2024-02-29T06:30:00Z", Date.UTC(2024, 1, 29, 6, 30)],
    ["2024-02-29T06:30:00+05:30", Date.UTC(2024, 1, 29, 1)],
    ["1969-12-31T23:00:00-02:00", Date.UTC(1970, 0, 1, 1)],
  ])("may be ISO text, in UTC unless it has an offset: %s", (text, ms) => {
    const curve = smooth([text], [1], { bandwidth: DAY, at: "data" });
    expect([curve.x[0], curve.temporal]).toEqual([ms, true]);
  });

  test("lose to a number when text could be either", () => {
    const curve = smooth(["2020", "2021"], [1, 2], { bandwidth: 1, at: "data" });
    expect([...curve.x, curve.temporal]).toEqual([2020, 2021, false]);
  });

  test("may be numbers, given `temporal`", () => {
    expect(smooth(dates.map(Number), y, { ...daily, temporal: true })).toEqual(smooth(dates, y, daily));
  });

  test("may be the locations in `at`", () => {
    const curve = smooth(dates, y, { bandwidth: 2 * DAY, at: [dates[0], dates[1].toISOString()] });
    expectClose(curve.y, smooth(x, y, { bandwidth: 2, at: x.slice(0, 2) }).y);
  });

  test.each(["2 days", "48 hours", "2880 minutes", "172800 seconds"])(
    "take a bandwidth of %s",
    (bandwidth) => {
      expect(smooth(dates, y, { ...daily, bandwidth })).toEqual(smooth(dates, y, daily));
    },
  );

  test.each([1, 2])("give derivative %i per day, or per the duration asked for", (derivative) => {
    const perDay = smooth(x, y, { ...options, derivative }).y;
    expectClose(smooth(dates, y, { ...daily, derivative }).y, perDay);
    const perWeek = perDay.map((value) => value * 7 ** derivative);
    expectClose(smooth(dates, y, { ...daily, derivative, per: "week" }).y, perWeek, 1e-7);
  });

  test("come back from toRows as Dates", () => {
    const curve = smooth(dates, y, daily);
    expect(toRows(curve)[0]).toEqual({ x: new Date(START + DAY), y: curve.y[0] });
  });
});

describe("row objects", () => {
  const rows = x.map((value, row) => ({ dose: value, effect: y[row], count: 1 + row }));
  const weights = rows.map((row) => row.count);
  const fields = { x: "dose", y: "effect", weights: "count" };
  const expected = () => smooth(x, y, { ...options, weights });

  test("are read by field name", () => {
    expect(smooth(rows, { ...fields, ...options })).toEqual(expected());
  });

  test("are read by accessor", () => {
    const accessors = { x: (row) => row.dose, y: (row) => row.effect, weights: (row) => row.count };
    expect(smooth(rows, { ...accessors, ...options })).toEqual(expected());
  });

  test("may come from an iterator that runs once", () => {
    expect(smooth(rows.values(), { ...fields, ...options })).toEqual(expected());
  });

  test("prepare a Smoother too", () => {
    const smoother = new Smoother(rows, fields);
    expectClose(smoother.smooth(options).y, expected().y);
    smoother.dispose();
  });

  test("that lack a field are dropped", () => {
    const curve = smooth([...rows, { dose: 5, count: 1 }], { ...fields, ...options });
    expect(curve).toEqual({ ...expected(), dropped: 1 });
  });
});

describe.each([
  ["null", null],
  ["undefined", undefined],
  ["NaN", NaN],
  ["an empty string", ""],
  ["a blank string", " \t"],
  ["an invalid Date", new Date(NaN)],
])("%s is missing, and never 0", (_, missing) => {
  const columnsWithGap = (name) => {
    const columns = { x: [100, ...x], y: [50, ...y], weights: [1, ...x.map(() => 1)] };
    columns[name][0] = missing;
    return columns;
  };

  test.each(["x", "y", "weights"])("in %s: the row is dropped, counted and left off the grid", (name) => {
    const columns = columnsWithGap(name);
    const curve = smooth(columns.x, columns.y, { ...options, weights: columns.weights });
    expect(curve).toMatchObject({ x: plain().x, n: 8, dropped: 1, temporal: false });
    expectClose(curve.y, plain().y);
  });

  test.each(["x", "y", "weights"])("in %s: the row's own output is NaN", (name) => {
    const columns = columnsWithGap(name);
    const curve = smooth(columns.x, columns.y, { bandwidth: 2, weights: columns.weights, at: "data" });
    expectClose(curve.y, [NaN, ...referenceCurve({ x, y }, x, { bandwidth: 2 })]);
  });
});

test("a hole in a sparse array is missing", () => {
  const sparse = [...y];
  sparse.length++;
  expect(smooth([...x, 5], sparse, options)).toEqual({ ...plain(), dropped: 1 });
});
