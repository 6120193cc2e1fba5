import { regress } from "kernreg/multivariate";
import { describe, expect, test } from "vitest";
import { column, spreadIndices, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows } from "../support/shapes.js";
import { KERNELS, referenceFit } from "./reference.js";
import {
  DESIGNS,
  errorInSd,
  everywhere,
  gridPoints,
  makePoints,
  makeSurface,
  mapColumns,
} from "./support.js";

const EXACT = 1e-9;

describe("sums over a tree give the textbook estimator", () => {
  const { X, y } = makeSurface(701, 3);
  const points = makePoints(12, 3);
  const weights = column(y.length, (row) => row % 4);
  const cases = Object.keys(KERNELS).flatMap((kernel) =>
    ["product", "spherical"].map((shape) => ({ kernel, shape })),
  );

  test.each(cases)("$kernel, $shape", ({ kernel, shape }) => {
    const width = kernel === "gaussian" ? 0.1 : 0.45;
    for (const degree of [0, 1, 2]) {
      const options = {
        kernel,
        shape,
        degree,
        weights,
        bandwidth: { a: width, b: 1.3 * width, c: 2 * width },
      };
      expect(
        errorInSd(regress(X, y, options).predict(points), referenceFit(X, y, points, options), y),
      ).toBeLessThan(EXACT);
    }
  });

  test("in six predictors", () => {
    const wide = makeSurface(500, 6);
    const at = makePoints(5, 6);
    const options = { degree: 2, bandwidth: everywhere(wide.X, 0.3) };
    expect(
      errorInSd(
        regress(wide.X, wide.y, options).predict(at),
        referenceFit(wide.X, wide.y, at, options),
        wide.y,
      ),
    ).toBeLessThan(EXACT);
  });

  test.each(["gaussian", "epanechnikov"])("with levels, %s", (kernel) => {
    const withLevels = ({ a, b }) => ({
      group: b.map((_, row) => row % 3),
      a,
      grade: b.map((_, row) => (row % 5) * 2),
      b,
    });
    const bandwidth = { group: 0.2, a: 0.3, grade: 0.7, b: 0.4 };
    const options = { kernel, bandwidth, types: { group: "unordered", grade: "ordered" } };
    const [mixed, at] = [withLevels(X), withLevels(points)];
    expect(
      errorInSd(regress(mixed, y, options).predict(at), referenceFit(mixed, y, at, options), y),
    ).toBeLessThan(EXACT);
  });
});

// These have enough rows and locations for the lattice to be the cheaper way.
describe("a lattice gives what the plain sum gives", () => {
  function checkSome(X, y, options, points, values) {
    const filled = [...values.keys()].filter((index) => !Number.isNaN(values[index]));
    expect(filled.length).toBeGreaterThan(40);
    const some = spreadIndices(filled.length, 150).map((k) => filled[k]);
    const at = mapColumns(points, (each) => some.map((index) => each[index]));
    const plain = regress(X, y, { ...options, algorithm: "direct" }).predict(at);
    expect(errorInSd(take(values, some), plain, y)).toBeLessThan(EXACT);
  }

  const cases = DESIGNS.flatMap((design) => [0, 1, 2].map((degree) => ({ design, degree })));
  test.each(cases)("on a grid and at scattered points: $design, degree $degree", ({ design, degree }) => {
    for (const [n, h] of [
      [30_000, 0.05],
      [4000, 0.15],
      [4000, 30],
    ]) {
      const { X, y } = makeSurface(n, 2, { design });
      const options = { degree, bandwidth: { a: h, b: 0.07 } };
      const model = regress(X, y, options);
      const grid = model.grid({ points: [50, 41] });
      checkSome(X, y, options, gridPoints(grid), grid.values);
      const points = makePoints(600, 2, { design });
      checkSome(X, y, options, points, model.predict(points));
    }
  });

  test("in one and three predictors", () => {
    const line = makeSurface(20_000, 1);
    const along = makePoints(500, 1);
    const narrow = { degree: 2, bandwidth: { a: 0.03 } };
    checkSome(line.X, line.y, narrow, along, regress(line.X, line.y, narrow).predict(along));

    const { X, y } = makeSurface(60_000, 3);
    const options = { bandwidth: { a: 0.2, b: 0.25, c: 0.4 } };
    const model = regress(X, y, options);
    const grid = model.grid({ x: "c", y: "a", at: { b: 0.3 }, points: 40 });
    checkSome(X, y, options, gridPoints(grid), grid.values);
    const points = makePoints(1000, 3);
    checkSome(X, y, options, points, model.predict(points));
  });

  test("with levels, weights and a bandwidth matrix", () => {
    const random = createRandom(3);
    const { X, y } = makeSurface(20_000, 2);
    const withGroup = (columns) => ({
      group: Array.from(columns.a, () => random.pick(["x", "y", "z"])),
      ...columns,
    });
    const [mixed, points] = [withGroup(X), withGroup(makePoints(1500, 2))];
    const weights = y.map(() => Math.exp(2 * random.normal()));
    for (const bandwidth of [
      { a: 0.1, b: 0.2, group: 0.3 },
      {
        group: 0,
        matrix: [
          [0.1, 0.05],
          [0.05, 0.2],
        ],
      },
    ]) {
      const model = regress(mixed, y, { bandwidth, weights });
      checkSome(mixed, y, { bandwidth, weights }, points, model.predict(points));
      const grid = model.grid({ points: 40, at: { group: "y" } });
      checkSome(mixed, y, { bandwidth, weights }, gridPoints(grid), grid.values);
    }
  });

  test.each([
    ["skewed", 2],
    ["skewed", 5],
    ["clustered", 0.03],
  ])("beside a dense crowd: %s, h = %d", (shape, h) => {
    const [across, up] = [makeRows(shape, 50_000, 5), makeRows(shape, 50_000, 6)];
    const [X, y] = [{ a: across.x, b: up.x }, across.y.map((value, row) => value + up.y[row])];
    const options = { bandwidth: everywhere(X, h) };
    const grid = regress(X, y, options).grid({ points: 60 });
    checkSome(X, y, options, gridPoints(grid), grid.values);
  });

  test("at the rows themselves, when one is far off", () => {
    const { X, y } = makeSurface(20_000, 2);
    X.a[3] = 1e9;
    const options = { bandwidth: everywhere(X, 0.05) };
    const fitted = regress(X, y, options).predict(X);
    expect(fitted[3]).toBeCloseTo(y[3], 12);
    checkSome(X, y, options, X, fitted);
  });

  test.each([1e3, 1e6, 1e8, 1e12])("beside one row of weight %d", (heavy) => {
    const { X, y } = makeSurface(20_000, 2);
    const options = { bandwidth: everywhere(X, 0.04), weights: y.map((_, row) => (row === 7 ? heavy : 1)) };
    const grid = regress(X, y, options).grid({ points: 40 });
    checkSome(X, y, options, gridPoints(grid), grid.values);
  });
});

// A few rows decide these fits, and their weights differ by many orders of magnitude.
describe("beside lone rows and ties, the tree gives what the plain sum gives", () => {
  const cases = DESIGNS.flatMap((design) => [1, 2].map((degree) => ({ design, degree })));
  test.each(cases)("$design, degree $degree", ({ design, degree }) => {
    const { X, y } = makeSurface(1000, 2, { design });
    for (const h of [0.01, 0.03]) {
      const options = { degree, bandwidth: everywhere(X, h) };
      const grid = (algorithm) =>
        regress(X, y, { ...options, algorithm }).grid({ points: [50, 41], blank: false });
      const [exact, direct] = [grid("exact").values, grid("direct").values];
      // Far from the rows a polynomial reaches thousands, and its rounding error grows with it.
      const shrink = (values) => values.map((value, k) => value / Math.max(1, Math.abs(direct[k])));
      expect(errorInSd(shrink(exact), shrink(direct), y)).toBeLessThan(EXACT);
    }
  });

  test("and that is the textbook estimator", () => {
    const { X, y } = makeSurface(1000, 2, { design: "tied" });
    const options = { bandwidth: everywhere(X, 0.01) };
    const points = { a: [0.02, 0.51, 0.77], b: [0.5, 0.25, 0.29] };
    const estimates = regress(X, y, { ...options, algorithm: "direct" }).predict(points);
    expect(errorInSd(estimates, referenceFit(X, y, points, options), y)).toBeLessThan(EXACT);
  });
});

describe("gradient", () => {
  test.each([
    [400, 10],
    [10_000, 600],
  ])("is the local slope, from %d rows", (n, count) => {
    const { X, y } = makeSurface(n, 2);
    const points = makePoints(count, 2);
    const few = mapColumns(points, (values) => values.slice(0, 4));
    for (const degree of [1, 2]) {
      const options = { degree, bandwidth: { a: 0.1, b: 0.3 } };
      const gradient = regress(X, y, options).gradient(points);
      ["a", "b"].forEach((name, j) => {
        const scaled = gradient[name].slice(0, 4).map((slope) => slope * options.bandwidth[name]);
        expect(errorInSd(scaled, referenceFit(X, y, few, options, 1 + j), y)).toBeLessThan(EXACT);
      });
    }
  });

  test.each([
    { bandwidth: { a: 0.1, b: 0.2 } },
    {
      bandwidth: {
        matrix: [
          [0.1, -0.04],
          [-0.04, 0.2],
        ],
      },
    },
    { bandwidth: { a: 0.3, b: 0.4 }, kernel: "biweight" },
    { bandwidth: { a: 0.3, b: 0.4 }, kernel: "tricube", shape: "spherical" },
  ])("at degree 0 is the derivative of the surface: %j", (options) => {
    const { X, y } = makeSurface(300, 2);
    const points = makePoints(8, 2);
    const model = regress(X, y, { ...options, degree: 0 });
    const moved = (step) => model.predict({ ...points, b: points.b.map((b) => b + step) });
    const [above, below] = [moved(1e-6), moved(-1e-6)];
    expect(
      errorInSd(
        model.gradient(points).b,
        above.map((value, k) => (value - below[k]) / 2e-6),
        y,
      ),
    ).toBeLessThan(1e-6);
  });
});

test("a bandwidth matrix weighs by K(H⁻¹u)", () => {
  const { X, y } = makeSurface(500, 2);
  const points = makePoints(10, 2);
  const [p, q, r] = [0.5, 0.2, 0.4];
  const det = p * r - q * q;
  const whiten = ({ a, b }) => ({
    a: a.map((_, k) => (r * a[k] - q * b[k]) / det),
    b: a.map((_, k) => (p * b[k] - q * a[k]) / det),
  });
  for (const kernel of ["gaussian", "epanechnikov"]) {
    const fitted = regress(X, y, {
      kernel,
      bandwidth: {
        matrix: [
          [p, q],
          [q, r],
        ],
      },
    }).predict(points);
    expect(
      errorInSd(fitted, referenceFit(whiten(X), y, whiten(points), { kernel, bandwidth: { a: 1, b: 1 } }), y),
    ).toBeLessThan(EXACT);
  }
});

describe("linear binning", () => {
  test.each([2, 3])("in %d predictors errs as the square of the spacing", (dimension) => {
    const { X, y } = makeSurface(20_000, dimension);
    const points = makePoints(60, dimension);
    const bandwidth = everywhere(X, 0.1);
    const exact = regress(X, y, { bandwidth }).predict(points);
    const error = (bins) =>
      errorInSd(regress(X, y, { bandwidth, algorithm: "binned", bins }).predict(points), exact, y);
    expect(error(21) / error(41)).toBeGreaterThan(3.3);
    expect(error(21) / error(41)).toBeLessThan(4.8);
    expect(error(undefined)).toBeLessThan(0.01);
  });

  test.each(["gaussian", "epanechnikov"])("changes nothing when the rows lie on the nodes: %s", (kernel) => {
    const { X, y } = makeSurface(3000, 2, { design: "tied" });
    const options = { kernel, bandwidth: everywhere(X, 0.2) };
    const binned = regress(X, y, { ...options, algorithm: "binned", bins: 17 }).grid({ points: 20 });
    expect(errorInSd(binned.values, regress(X, y, options).grid({ points: 20 }).values, y)).toBeLessThan(
      EXACT,
    );
  });

  test("answers part of a grid as it answers each point", () => {
    const { X, y } = makeSurface(50_000, 2);
    const model = regress(X, y, { bandwidth: everywhere(X, 0.03), algorithm: "binned" });
    const grid = model.grid({ points: 40, extent: { a: [0.52, 0.61], b: [0.4, 1] } });
    const { a, b } = gridPoints(grid);
    const singly = grid.values.map((_, k) => model.predict({ a: [a[k]], b: [b[k]] })[0]);
    expect(errorInSd(grid.values, singly, y)).toBeLessThan(EXACT);
  });

  test("is not coarsened by one far row", () => {
    const { X, y } = makeSurface(2000, 2);
    X.a[0] = 1e9;
    const points = makePoints(20, 2);
    const fit = (algorithm) => regress(X, y, { bandwidth: everywhere(X, 0.1), algorithm }).predict(points);
    expect(errorInSd(fit("binned"), fit("exact"), y)).toBeLessThan(0.01);
  });
});
