// What the mathematics promises of every model, whatever the data.
import * as models from "kernreg/multivariate";
import { coreset } from "kernreg/summary";
import { describe, expect, test } from "vitest";
import { column, largestDifference } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { errorInSd, everywhere, makePoints, makeSurface, mapColumns } from "./support.js";

const { regress } = models;
const kinds = (n) => Array.from({ length: n }, (_, row) => ["p", "q", "r"][row % 3]);
const pick = (values, rows) => rows.map((row) => values[row]);
const pickColumns = (X, rows) => mapColumns(X, (values) => pick(values, rows));

/** The rows in a new order, whose first is of another level than before. */
function shuffledRows(n) {
  const random = createRandom(5);
  const keys = column(n, (row) => (row === 2 ? -1 : random.uniform()));
  return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
}

/** All that a model says, as one list of numbers. */
function answers(model, points) {
  const { lower = [], se = [] } = model.interval?.(points) ?? {};
  const bands = Object.values(model.terms ?? {}).flatMap((term) => [...term.se]);
  const coefficients = Object.values(model.coefficients ?? {});
  const variances = model.variance?.(points) ?? [];
  return [...model.predict(points), ...lower, ...se, ...bands, ...coefficients, ...variances];
}

// Each has more rows than its first subsample.
describe.each([
  { name: "regress", n: 700 },
  { name: "regress", n: 12_000, options: { bandwidth: "rule-of-thumb" } },
  { name: "regress", n: 400, options: { bandwidth: { a: 0.02, b: 0.02, kind: 0.5 } } },
  { name: "kernelRidge", n: 270, options: { landmarks: 30 } },
  { name: "learnMetric", n: 200 },
  { name: "additive", n: 4500, options: { points: 11 } },
  { name: "partiallyLinear", n: 620, options: { smooth: "a", degree: 0 } },
])("$name of $n rows", ({ name, n, options }) => {
  const surface = makeSurface(n, 2);
  const X = { ...surface.X, kind: kinds(n) };
  // Ties in y, so that the columns must settle the order too.
  const y = surface.y.map((value, row) => Math.round(10 * value) / 10 + (row % 3));
  const weights = column(n, (row) => 1 + (row % 4));
  const points = { ...makePoints(20, 2), kind: kinds(20) };

  test("gives the same answers for any order of the rows", () => {
    const rows = shuffledRows(n);
    const given = models[name](X, y, { ...options, weights });
    const shuffled = models[name](pickColumns(X, rows), pick(y, rows), {
      ...options,
      weights: pick(weights, rows),
    });
    expect(largestDifference(answers(shuffled, points), answers(given, points))).toBeLessThan(1e-7);
    expect(shuffled.predictors).toEqual(given.predictors);
  });
});

test.each([
  ["regress", {}],
  ["regress", { span: 0.3, degree: 2 }],
  ["kernelRidge", {}],
  ["learnMetric", {}],
  ["additive", {}],
  ["partiallyLinear", { smooth: "a" }],
])("%s %j follows the units and offsets of a skewed column, another and y", (name, options) => {
  const { X, y } = makeSurface(150, 2);
  const skew = ({ a, b }) => ({ a: a.map((value) => Math.exp(9 * value)), b });
  const move = ({ a, b }) => ({
    a: a.map((value) => 1e-9 * (value - 7)),
    b: b.map((value) => 1e9 + 1e6 * value),
  });
  const points = skew(makePoints(30, 2));
  const plain = models[name](skew(X), y, options).predict(points);
  const moved = models[name](
    move(skew(X)),
    y.map((value) => 1e-20 * (value + 1000)),
    options,
  ).predict(move(points));
  expect(
    errorInSd(
      moved.map((value) => 1e20 * value - 1000),
      plain,
      y,
    ),
  ).toBeLessThan(1e-4);
});

describe("regress", () => {
  const { X, y } = makeSurface(150, 3);
  const points = makePoints(15, 3);

  test.each([
    {},
    { bandwidth: "rule-of-thumb" },
    { span: 0.4 },
    { bandwidth: everywhere(X, 0.5), kernel: "epanechnikov" },
    { bandwidth: everywhere(X, 0.3), family: "poisson" },
  ])("takes a frequency as that many rows: %j", (options) => {
    const values = options.family ? y.map((value) => Math.round(Math.exp(value))) : y;
    const weights = column(y.length, (row) => (X.c[row] > 0.7 ? 5 : row % 3));
    const rows = [...weights].flatMap((count, row) => Array(count).fill(row));
    const counted = regress(X, values, { ...options, weights, weightType: "frequency" });
    const repeated = regress(pickColumns(X, rows), pick(values, rows), options);
    expect(largestDifference(answers(counted, points), answers(repeated, points))).toBeLessThan(1e-6);
    expect(counted.grid({ points: 2 }).at).toEqual(repeated.grid({ points: 2 }).at);
  });

  test.each([
    {},
    { span: 0.5 },
    { bandwidth: everywhere(X, 0.2) },
    { bandwidth: everywhere(X, 0.7), kernel: "tricube" },
  ])("reproduces a quadratic and its slopes at degree 2: %j", (options) => {
    const quadratic = ({ a, b, c }) => a.map((_, k) => 1 + a[k] * b[k] - 2 * c[k] ** 2 + b[k]);
    const model = regress(X, quadratic(X), { ...options, degree: 2 });
    expect(largestDifference(model.predict(points), quadratic(points))).toBeLessThan(1e-9);
    expect(largestDifference(model.gradient(points).a, points.b)).toBeLessThan(1e-8);
  });

  test.each([1e-200, 1e200, 1e307])("follows a y of size %d in its intervals, slopes and score", (unit) => {
    const [plain, scaled] = [
      regress(X, y),
      regress(
        X,
        y.map((value) => unit * value),
      ),
    ];
    const said = (model) => [
      ...answers(model, points),
      ...model.gradient(points).a,
      ...model.grid({ points: 3, blank: false }).values,
    ];
    expect(
      largestDifference(
        said(scaled).map((value) => value / unit),
        said(plain),
      ),
    ).toBeLessThan(1e-6);
    expect(scaled.score - 2 * Math.log(unit)).toBeCloseTo(plain.score, 6);
  });

  test("reports a span's bandwidths and a grid's held values whatever the order of the rows", () => {
    const many = makeSurface(2501, 3);
    const rows = shuffledRows(2501);
    const given = regress(many.X, many.y, { span: 0.1 });
    const shuffled = regress(pickColumns(many.X, rows), pick(many.y, rows), { span: 0.1 });
    expect(shuffled.bandwidth.a).toBeCloseTo(given.bandwidth.a, 12);
    expect(shuffled.grid({ points: 2 }).at).toEqual({ c: many.X.c.toSorted()[1250] });
  });

  test("takes neither a rare value nor a far row for columns that move together", () => {
    const many = makeSurface(5000, 2);
    const rare = many.y.map((_, row) => Number(row === 1234));
    expect(regress({ ...many.X, rare }, many.y, { bandwidth: "rule-of-thumb" }).warnings).toEqual([]);
    const far = mapColumns(X, (values) => values.with(0, 1e9));
    expect(regress(far, y, { bandwidth: "rule-of-thumb" }).warnings).toEqual([]);
  });
});

test.each([
  ["kernelRidge", { linear: "b" }],
  ["additive", {}],
  ["partiallyLinear", { linear: "b" }],
])("%s reproduces a plane", (name, options) => {
  const plane = ({ a, b }) => a.map((_, k) => 3 + 2 * a[k] - b[k]);
  const X = makePoints(120, 2);
  expect(largestDifference(models[name](X, plane(X), options).predict(X), plane(X))).toBeLessThan(1e-4);
});

test("a coreset is the same for any order of the rows, and for copies as for weights", () => {
  const surface = makeSurface(12_000, 2);
  const X = { ...surface.X, kind: kinds(12_000) };
  const rows = shuffledRows(12_000);
  const given = coreset(X, surface.y);
  const shuffled = coreset(pickColumns(X, rows), pick(surface.y, rows));
  expect([shuffled.X.kind, shuffled.weights]).toEqual([given.X.kind, given.weights]);
  expect(largestDifference(shuffled.y, given.y)).toBeLessThan(1e-12);

  const { bandwidth } = given;
  const twice = [...rows, ...rows.filter((row) => row % 2 === 0)];
  const copied = coreset(pickColumns(X, twice), pick(surface.y, twice), { bandwidth });
  const weighted = coreset(X, surface.y, { bandwidth, weights: surface.y.map((_, row) => 2 - (row % 2)) });
  expect(copied.weights).toEqual(weighted.weights);
  expect(largestDifference(copied.y, weighted.y)).toBeLessThan(1e-12);
});
