import { regress } from "kernreg/multivariate";
import { coreset, mergeCoresets } from "kernreg/summary";
import { describe, expect, test } from "vitest";
import { mean } from "../support/numbers.js";
import { localRows, pointAt } from "./reference.js";
import { DESIGNS, errorInSd, everywhere, failure, makePoints, makeSurface, mapColumns } from "./support.js";

const fit = ({ X, y, weights, bandwidth }, degree) => regress(X, y, { weights, bandwidth, degree });

/** The error at each point as a share of what the bound allows there. */
function sharesOfBound(X, y, options, points) {
  const set = coreset(X, y, options);
  const { bandwidth } = set;
  const [small, full] = [fit(set, 0).predict(points), fit({ X, y, bandwidth }, 0).predict(points)];
  return small.map((value, k) => {
    const density =
      localRows(X, pointAt(points, k), { bandwidth, degree: 0 }).reduce(
        (sum, { weight }) => sum + weight,
        0,
      ) / y.length;
    return (Math.abs(value - full[k]) * density) / set.bound;
  });
}

describe("the error is within the bound", () => {
  test.each(DESIGNS)("%s rows", (design) => {
    for (const dimension of [1, 2, 3]) {
      const { X, y } = makeSurface(2000, dimension, { design });
      for (const cellWidth of [0.25, 2]) {
        const shares = sharesOfBound(
          X,
          y,
          { bandwidth: everywhere(X, 0.15), cellWidth },
          makePoints(8, dimension),
        );
        expect(Math.max(...shares)).toBeLessThan(1);
      }
    }
  });

  test("which two rows at the ends of one cell come near", () => {
    const [share] = sharesOfBound(
      { a: [0, 0.099] },
      [0, 1],
      { bandwidth: { a: 1 }, cellWidth: 0.1 },
      { a: [1.05] },
    );
    expect(share).toBeGreaterThan(0.24);
    expect(share).toBeLessThan(1);
  });
});

test("the error falls as the square of the cell, and the size does not grow with the rows", () => {
  // Noise adds an error that falls only as the cell does, though far below the standard error.
  const { X, y } = makeSurface(100_000, 2, { noise: 0 });
  const points = makePoints(200, 2);
  const bandwidth = everywhere(X, 0.1);
  const full = fit({ X, y, bandwidth }, 1).predict(points);
  const sets = [1, 0.5, 0.25].map((cellWidth) => coreset(X, y, { bandwidth, cellWidth }));
  const errors = sets.map((set) => errorInSd(fit(set, 1).predict(points), full, y));
  expect(sets.map((set) => set.y.length)).toEqual([100, 400, 1600]);
  expect(errors[0] / errors[1]).toBeGreaterThan(3);
  expect(errors[1] / errors[2]).toBeGreaterThan(3);
});

describe("chunks", () => {
  const surface = makeSurface(5000, 2);
  const X = {
    when: Array.from(surface.X.a, (a) => new Date(1.7e12 + Math.round(1e9 * a))),
    b: surface.X.b.map((b) => b - 0.5),
    kind: Array.from(surface.y, (_, row) => (row < 3000 ? "early" : ["odd", "even"][row % 2])),
  };
  const y = surface.y.map((value, row) => (row === 17 ? NaN : 1e6 + value));
  const options = { bandwidth: { when: "2 days", b: 0.2 } };
  const chunk = (from, to) =>
    coreset(
      mapColumns(X, (values) => values.slice(from, to)),
      y.slice(from, to),
      options,
    );
  const cells = (set) =>
    Array.from(set.y, (value, k) => [set.X.kind[k], set.X.when[k], set.X.b[k], value, set.weights[k]]).sort(
      (p, q) => p[3] - q[3],
    );

  test("merge, in any order, into the coreset of all the rows", () => {
    const whole = coreset(X, y, options);
    const merged = mergeCoresets([
      chunk(4000, 5000),
      structuredClone(mergeCoresets([chunk(100, 4000), chunk(0, 100)])),
    ]);
    expect(merged).toMatchObject({ n: 4999, dropped: 1, bound: whole.bound, range: whole.range });
    const near = ([kind, when, b, value, weight]) => [
      kind,
      expect.closeTo(when, 2),
      expect.closeTo(b, 12),
      expect.closeTo(value, 8),
      weight,
    ];
    expect(cells(merged)).toEqual(cells(whole).map(near));
  });

  test("made for different cells are refused", () => {
    expect(failure(() => mergeCoresets([chunk(0, 50), coreset(X, y)]))).toMatch(
      /^invalid-option: .*same bandwidth/,
    );
    expect(failure(() => mergeCoresets([chunk(0, 50), {}]))).toMatch(/^invalid-data: Item 1/);
  });
});

test("a cell holds its rows' weighted means, and one far row costs one cell", () => {
  const rows = [
    { a: 0.1, y: 1, w: 1 },
    { a: 0.4, y: 5, w: 3 },
    { a: 0.3, y: 99, w: 0 },
    { a: 1e200, y: 2, w: 2 },
  ];
  const set = coreset(rows, { x: ["a"], y: "y", weights: "w", bandwidth: { a: 1 } });
  expect([[...set.X.a], [...set.y], [...set.weights]]).toEqual([
    [expect.closeTo(0.325, 14), 1e200],
    [4, 2],
    [4, 2],
  ]);
  expect(set.range).toEqual([1, 5]);
});

test("with no options it keeps the total weight and the mean", () => {
  const { X, y } = makeSurface(30_000, 2);
  const set = coreset(X, y);
  expect(set.y.length).toBeLessThan(1500);
  expect(set.weights.reduce((sum, weight, k) => sum + weight * set.y[k], 0) / set.n).toBeCloseTo(mean(y), 12);
});
