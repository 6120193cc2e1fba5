import { regress } from "kernreg/multivariate";
import { describe, expect, test } from "vitest";
import { column, mean, standardDeviation } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { pointAt, referenceFit } from "./reference.js";
import {
  errorInSd,
  gridPoints,
  makePoints,
  makeSurface,
  mapColumns,
  rootMeanSquare,
  truth,
} from "./support.js";

/** The mean squared error of refitting without each row in turn. */
function leaveOneOut(X, y, options) {
  const errors = y.map((value, row) => {
    const weights = y.map((_, other) => Number(other !== row));
    return (
      (value -
        referenceFit(
          X,
          y,
          mapColumns(pointAt(X, row), (at) => [at]),
          { ...options, weights },
        )[0]) **
      2
    );
  });
  return mean(errors);
}

describe('"cv"', () => {
  test.each([
    { degree: 1 },
    { degree: 2 },
    { kernel: "biweight" },
    { kernel: "tricube", shape: "spherical" },
  ])("minimises the leave-one-out error: %j", (options) => {
    const { X, y } = makeSurface(90, 2);
    const { bandwidth, score } = regress(X, y, { ...options, bandwidth: "cv" });
    expect(score).toBeCloseTo(leaveOneOut(X, y, { ...options, bandwidth }), 10);
    for (const name of ["a", "b"]) {
      for (const factor of [0.97, 1.03]) {
        const moved = { ...bandwidth, [name]: bandwidth[name] * factor };
        expect(leaveOneOut(X, y, { ...options, bandwidth: moved })).toBeGreaterThan(score);
      }
    }
  });

  test("keeps its memory linear", () => {
    const { X, y } = makeSurface(200_000, 2);
    const before = process.memoryUsage().rss;
    regress(X, y, { bandwidth: "cv" }).dispose();
    expect(process.memoryUsage().rss - before).toBeLessThan(500 * y.length);
  });
});

describe.each(["cv", "aicc"])('"%s"', (bandwidth) => {
  test("smooths irrelevant predictors away", () => {
    const random = createRandom(5);
    const { X, y } = makeSurface(500, 3);
    const colour = Array.from(y, () => random.pick(["red", "green", "blue"]));
    const side = Array.from(y, () => random.pick(["left", "right"]));
    const found = regress(
      { ...X, colour, side },
      y.map((value, row) => value + Number(side[row] === "left")),
      { bandwidth },
    ).bandwidth;
    expect(found.a).toBeLessThan(0.15);
    expect(found.c).toBeGreaterThan(0.5);
    expect(found.colour).toBeGreaterThan(0.7);
    expect(found.side).toBeLessThan(0.1);
  });

  test("follows the units of x and y", () => {
    const { X, y } = makeSurface(200, 2);
    const plain = regress(X, y, { bandwidth }).bandwidth;
    const rescaled = regress(
      { a: X.a.map((a) => 1.7e12 + 1e10 * a), b: X.b.map((b) => 1e-15 * b) },
      y.map((value) => 1e200 * value),
      { bandwidth },
    ).bandwidth;
    expect(rescaled.a / 1e10 / plain.a).toBeCloseTo(1, 3);
    expect(rescaled.b / 1e-15 / plain.b).toBeCloseTo(1, 3);
  });

  test("counts a frequency as that many rows", () => {
    const { X, y } = makeSurface(80, 2);
    const weights = y.map((_, row) => (row % 8 === 0 ? 2 : 1));
    const repeat = (values) => [...values].flatMap((value, row) => Array(weights[row]).fill(value));
    const counted = regress(X, y, { bandwidth, weights, weightType: "frequency" });
    expect(counted.score).toBeCloseTo(regress(mapColumns(X, repeat), repeat(y), { bandwidth }).score, 7);
  });
});

test("bandwidths from subsamples suit all the rows", () => {
  const { X, y } = makeSurface(50_000, 2);
  const points = makePoints(1000, 2);
  const { bandwidth, score } = regress(X, y);
  const error = (adjust) =>
    rootMeanSquare(regress(X, y, { bandwidth, adjust }).predict(points), truth(points));
  expect(score).toBeUndefined();
  expect(error(1)).toBeLessThan(1.1 * Math.min(...[0.5, 0.7, 0.85, 1.2, 1.4].map(error)));
});

test("the rule of thumb is the normal reference rule", () => {
  const { X, y } = makeSurface(400, 2);
  const { a } = regress(X, y, { bandwidth: "rule-of-thumb" }).bandwidth;
  expect(a).toBeCloseTo(1.06 * standardDeviation(X.a) * 400 ** (-1 / 6), 12);
});

test("columns left out of `bandwidth` are chosen, and the others kept", () => {
  const { X, y } = makeSurface(300, 2);
  const { a, b } = regress(X, y, { bandwidth: { b: 0.2 } }).bandwidth;
  expect(b).toBe(0.2);
  expect(a / regress(X, y).bandwidth.a).toBeCloseTo(1, 0);
});

describe("with no options", () => {
  test("a plane is reproduced, and the grid is still blank away from the rows", () => {
    const X = makePoints(400, 2, { design: "clustered" });
    const plane = ({ a, b }) => a.map((value, row) => 3 * value - b[row]);
    const model = regress(X, plane(X));
    const far = { a: [-3, 0.55], b: [7, 0.55] };
    expect(errorInSd(model.predict(far), plane(far), plane(X))).toBeLessThan(1e-9);
    const extent = { a: [0.2, 0.8], b: [0.2, 0.8] };
    expect([...model.grid({ extent, points: 3 }).values].map(Number.isNaN)).toEqual([
      false,
      false,
      false,
      false,
      true,
      false,
      false,
      false,
      false,
    ]);
  });

  test.each(["gaussian", "epanechnikov", "uniform"])(
    "the %s surface has no gaps or spikes between clusters",
    (kernel) => {
      const { X, y } = makeSurface(300, 2, { design: "clustered", noise: 0.05 });
      const grid = regress(X, y, { kernel }).grid({ points: 25, blank: false });
      expect(grid.values.every(Number.isFinite)).toBe(true);
      expect(errorInSd(grid.values, truth(gridPoints(grid)), y)).toBeLessThan(2.5);
    },
  );

  test.each([1, 2, 3, 4, 7])("%d rows are enough", (n) => {
    const { X, y } = makeSurface(n, 3);
    const fitted = regress({ ...X, kind: Array.from(y, (_, row) => `kind ${row % 2}`) }, y).predict({
      ...makePoints(5, 3),
      kind: Array(5).fill("kind 0"),
    });
    expect(fitted.every(Number.isFinite)).toBe(true);
  });

  test("copies of the rows, or frequencies, do not make it interpolate", () => {
    const { X, y } = makeSurface(200, 2);
    const points = makePoints(50, 2);
    const thrice = (values) => [...values, ...values, ...values];
    const error = (model) => rootMeanSquare(model.predict(points), truth(points));
    const once = regress(X, y);
    const copied = regress(mapColumns(X, thrice), thrice(y));
    const counted = regress(X, y, { weights: y.map(() => 3), weightType: "frequency" });
    for (const model of [copied, counted]) {
      expect(model.bandwidth.a / once.bandwidth.a).toBeCloseTo(1, 3);
      expect(error(model)).toBeLessThan(1.05 * error(once));
    }
  });

  test("rare events at tied rows are not mistaken for copies", () => {
    const X = makePoints(1500, 2, { design: "tied" });
    const random = createRandom(4);
    const y = X.a.map((a) => Number(random.uniform() < 0.06 * a * a));
    expect(regress(X, y).bandwidth).toEqual(regress(X, y, { bandwidth: "aicc" }).bandwidth);
  });

  test("a constant y comes back", () => {
    const fitted = regress(
      makePoints(100, 2),
      column(100, () => 1e9 + 0.1),
    ).predict(makePoints(3, 2));
    expect([...fitted]).toEqual(Array(3).fill(1e9 + 0.1));
  });
});
