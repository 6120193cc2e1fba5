import { smooth } from "kernreg";
import { Summary } from "kernreg/summary";
import * as remote from "kernreg/worker";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column } from "../support/numbers.js";
import { makeRows } from "../support/shapes.js";

const { x, y } = makeRows("random", 1000);
const filled = () => new Summary({ resolution: 0.01 }).add(x, y);
const rows = Array.from(x, (value, i) => ({
  date: new Date(1.7e12 + 3e10 * value),
  value: y[i],
  size: 1 + (i % 3),
}));
const fields = { x: "date", y: (row) => row.value, weights: "size" };

test("rows with dates, accessors and weights give a temporal curve", () => {
  const curve = new Summary({ resolution: "day" }).add(rows, fields).smooth({ bandwidth: "10 days" });
  expect(curve).toMatchObject({ temporal: true, n: 1000, dropped: 0 });
  expectClose(curve.y, smooth(rows, { ...fields, bandwidth: "10 days" }).y);
  expect(new Summary({ resolution: 1e8 }).add([null], [1]).add(rows, fields).temporal).toBe(true);
});

test("missing values and weights of 0 are counted, even if they fill a chunk", () => {
  const summary = new Summary({ resolution: 1 }).add([], []).add([null, 1], [1, NaN]);
  expectRefusal(() => summary.smooth(), "invalid-data", /no usable row/);
  summary.add([1, 1.5, 7, 8, 9], [2, 8, 3, 4, 5], [3, 1, 0, null, 2]);
  expect(summary.smooth()).toMatchObject({ n: 3, dropped: 4 });
  expect(summary.means()).toEqual({
    x: Float64Array.of(1.125, 9),
    y: Float64Array.of(3.5, 5),
    count: Float64Array.of(2, 1),
  });
});

test("a curve follows the rows that were added since the last", () => {
  const summary = filled();
  const options = { bandwidth: 0.05, at: [0.5] };
  const before = summary.smooth(options).y[0];
  summary.add(
    x,
    y.map((value) => value + 2),
  );
  expectClose(summary.smooth(options).y, [before + 1]);
  expect(summary.merge(summary).n).toBe(4000);
});

describe("a refusal changes nothing", () => {
  const many = column(250_000, (i) => 2 + i);
  const other = (options) => new Summary({ resolution: 0.01, ...options }).add([5], [5]);
  test.each([
    ["an infinity", (summary) => summary.add([5, 6], [1, Infinity]), "invalid-data", /y at row 1/],
    ["a huge y", (summary) => summary.add([5, 6], [1, 1e200]), "invalid-data", /row 1.*1e60/],
    ["a negative weight", (summary) => summary.add([5, 6], [1, 1], [1, -1]), "invalid-data", /negative/],
    ["unequal lengths", (summary) => summary.add([5, 6], [1]), "invalid-data", /equally long/],
    ["dates after numbers", (summary) => summary.add(rows, fields), "invalid-data", /dates/],
    ["too many cells", (summary) => summary.add(many, many), "too-large", /250000 cells.*coarser/],
    [
      "another resolution",
      (summary) => summary.merge(other({ resolution: 0.02 })),
      "invalid-data",
      /0.02.*0.01/,
    ],
    [
      "other weights",
      (summary) => summary.merge(other({ weightType: "frequency" })),
      "invalid-data",
      /weightType/,
    ],
    ["another kind of x", (summary) => summary.merge(other({ temporal: true })), "invalid-data", /temporal/],
  ])("%s", (_, call, code, words) => {
    const summary = filled();
    expectRefusal(() => call(summary), code, words);
    expect(summary.add([5, 0.5], [1, 2]).toJSON()).toEqual(filled().add([5, 0.5], [1, 2]).toJSON());
  });
});

test.each([
  { robust: true },
  { family: "poisson" },
  { at: "data" },
  { estimator: "gasser-muller" },
  { kernel: () => 1 },
  { bandwidth: "bagged-cv" },
  { algorithm: "direct" },
])("%j needs the rows", (options) => {
  expectRefusal(() => filled().smooth(options), "invalid-option", Object.keys(options)[0], /needs the rows/);
});

test.each([undefined, { resolution: 0 }, { resolution: 1e-300 }, { resolution: "day", temporal: false }])(
  "%j is no resolution",
  (options) => expectRefusal(() => new Summary(options), "invalid-option", /resolution/),
);

test("dispose is safe to repeat, and ends all use", () => {
  const summary = filled();
  summary.dispose();
  summary.dispose();
  expectRefusal(() => summary.add([1], [1]), "disposed");
  expectRefusal(() => filled().merge(summary), "disposed");
});

test("in a worker it gives the same, and keeps its rows through an abort", async () => {
  const expected = new Summary({ resolution: 1e8 }).add(rows, fields);
  const summary = await remote.Summary.create({ resolution: 1e8 });
  await summary.add(rows, fields);
  const controller = new AbortController();
  const aborted = summary.add(rows, { ...fields, signal: controller.signal });
  controller.abort();
  await expect(aborted).rejects.toThrow();
  expect(await summary.smooth({ interval: 0.9 })).toEqual(expected.smooth({ interval: 0.9 }));

  await summary.merge(expected);
  await summary.add([1.7e12], [1], [2]);
  expect(summary).toMatchObject({ n: 2001, temporal: true });
  const copy = await remote.Summary.fromJSON(await summary.toJSON());
  expect(await copy.toJSON()).toEqual(expected.merge(expected).add([1.7e12], [1], [2]).toJSON());
  await expect(summary.merge(copy)).rejects.toThrow(/await other.toJSON/);
});

test.each([
  ["a table with a hole", { columns: [undefined] }, /no column/],
  ["a value with no number", [{ resolution: 1, row_count: 1, n: 0, dropped: Object.create(null) }], /counts/],
  ["half a dropped row", [{ resolution: 1, row_count: 1, n: 0, dropped: 0.5 }], /counts/],
])("fromRows refuses %s", (_, result, words) => {
  expectRefusal(() => Summary.fromRows(result), "invalid-data", words);
});

test("y and weights whose squares underflowed are refused wherever the squares matter", () => {
  const at = column(200, (i) => i / 200);
  const noisy = (scale) => at.map((value, i) => scale * (value + Math.sin(i * i)));
  const summaryOf = (...rest) => new Summary({ resolution: 0.01 }).add(at, ...rest);
  const tiny = summaryOf(noisy(1e-170));
  for (const options of [{}, { bandwidth: "cv" }, { bandwidth: 0.1, interval: 0.9 }]) {
    expectRefusal(() => tiny.smooth(options), "invalid-data", /1e-60/);
  }
  const plain = { bandwidth: 0.1 };
  expectClose(
    tiny.smooth(plain).y.map((value) => 1e170 * value),
    summaryOf(noisy(1)).smooth(plain).y,
  );
  expectRefusal(
    () =>
      summaryOf(
        noisy(1),
        at.map(() => 1e-170),
      ).smooth(plain),
    "invalid-data",
    /weights/,
  );
});
