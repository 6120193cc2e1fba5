import { loess, lowess, smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { evenGrid, largestDifference } from "../support/numbers.js";
import { referenceCurve } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const clean = makeRows("random", 301);
const x = clean.x;
const y = clean.y.map((value, row) => (row % 20 === 0 ? value + 8 : value));
const at = evenGrid(0.05, 0.95, 10);

function plainRobustCurve(options, reweightings) {
  let weights;
  for (let pass = 0; pass < reweightings; pass++) {
    const sizes = referenceCurve({ x, y, weights }, x, options).map((fit, row) => Math.abs(y[row] - fit));
    const cutoff = 6 * sizes.toSorted()[(x.length - 1) / 2];
    weights = sizes.map((size) => Math.max(0, 1 - (size / cutoff) ** 2) ** 2);
  }
  return referenceCurve({ x, y, weights }, at, options);
}

describe.each([
  { kernel: "gaussian", degree: 1, bandwidth: 0.05 },
  { kernel: "epanechnikov", degree: 0, bandwidth: 0.1 },
  { kernel: "biweight", degree: 3, bandwidth: 0.3 },
  { kernel: "tricube", degree: 2, span: 0.4 },
])("robust %j", (options) => {
  // R's cut-offs at 0.001 and 0.999 of the scale are allowed, and move a fit by less than this.
  const CUTOFF_EFFECT = 1e-6;

  test.each([1, 3])("is %i bisquare reweightings", (robust) => {
    expectClose(smooth(x, y, { ...options, robust, at }).y, plainRobustCurve(options, robust), CUTOFF_EFFECT);
  });

  test("`true` means three", () => {
    expect(smooth(x, y, { ...options, robust: true })).toEqual(smooth(x, y, { ...options, robust: 3 }));
  });

  test("all but ignores outliers that drag the plain fit", () => {
    const wanted = smooth(x, clean.y, { ...options, at }).y;
    const error = (robust) => largestDifference(smooth(x, y, { ...options, robust, at }).y, wanted);
    expect(error(3)).toBeLessThan(0.2 * error(0));
  });

  test.each([0, 1e9])("keeps an exact line at level %d exact", (level) => {
    const line = x.map((value) => level + (options.degree > 0 ? 3 * value : 3));
    expectClose(smooth(x, line, { ...options, robust: 5, at: "data" }).y, line, 1e-9 + 1e-15 * level);
  });
});

describe.each([
  ["lowess", lowess],
  ["loess", loess],
])("%s", (_, fit) => {
  test("gives one value a row in input order, and NaN for a missing row", () => {
    const curve = fit([0.5, ...x], [null, ...y]);
    expect(curve).toMatchObject({ n: 301, dropped: 1 });
    expectClose(curve.x.subarray(1), x, 0);
    expectClose(curve.y, [NaN, ...fit(x, y).y]);
  });

  test("gives the same curve at chosen locations and on a grid", () => {
    const atRows = fit(x, y, { span: 0.3, robust: 2 }).y;
    expectClose(fit(x, y, { span: 0.3, robust: 2, at: x.subarray(0, 20) }).y, atRows.subarray(0, 20));
    const ends = [Math.min(...x), Math.max(...x)].map((end) => atRows[x.indexOf(end)]);
    expectClose(fit(x, y, { span: 0.3, robust: 2, points: 2 }).y, ends);
  });

  test("takes row objects", () => {
    const rows = Array.from(x, (value, row) => ({ a: value, b: y[row] }));
    expect(fit(rows, { x: "a", y: "b" })).toEqual(fit(x, y));
  });

  test("is as exact on timestamps as on small numbers", () => {
    const seconds = x.map((value) => Math.round(1e5 * value));
    const timestamps = seconds.map((value) => 1.7e12 + value);
    expectClose(fit(timestamps, y).y, fit(seconds, y).y);
  });
});
