import { regress } from "kernreg/multivariate";
import { describe, expect, test } from "vitest";
import { largestDifference, mean } from "../support/numbers.js";
import {
  errorInSd,
  everywhere,
  failure,
  gridPoints,
  makePoints,
  makeSurface,
  mapColumns,
} from "./support.js";

const DAY = 86_400_000;
const { X, y } = makeSurface(240, 2);
const points = makePoints(9, 2);
const bandwidth = { a: 0.1, b: 0.15 };
const expected = regress(X, y, { bandwidth }).predict(points);
const expectSame = (actual, wanted = expected) => expect(errorInSd(actual, wanted, y)).toBeLessThan(1e-9);

describe("columns", () => {
  test("may come as rows, by name or by accessor", () => {
    const toRows = ({ a, b }) => Array.from(a, (_, row) => ({ a: a[row], b: String(b[row]), wage: y[row] }));
    expectSame(regress(toRows(X), { x: ["a", "b"], y: "wage", bandwidth }).predict(toRows(points)));
    const model = regress(toRows(X), {
      x: { a: "a", b: (row) => Number(row.b) },
      y: (row) => row.wage,
      bandwidth,
    });
    expectSame(model.predict(toRows(points)));
    expectSame(model.predict({ other: [1], b: points.b, a: points.a }));
  });

  test("may be on wildly different scales", () => {
    const rescale = ({ a, b }) => ({
      a: a.map((value) => value * 1e-150),
      b: b.map((value) => value * 1e150),
    });
    expectSame(regress(rescale(X), y, { bandwidth: { a: 0.1e-150, b: 0.15e150 } }).predict(rescale(points)));
    expectSame(
      regress(rescale(X), y, { span: 0.3 }).predict(rescale(points)),
      regress(X, y, { span: 0.3 }).predict(points),
    );
  });

  test("may be dates, with a duration as bandwidth and slopes per day", () => {
    const inDays = ({ a, b }) => ({ a: a.map((value) => Math.round(300 * value)), b });
    const dated = ({ a, b }) => ({
      a: Array.from(a, (days) => new Date(Date.UTC(2024, 0, 1) + days * DAY)),
      b,
    });
    const plain = regress(inDays(X), y, { bandwidth: { a: 30, b: 0.15 } });
    const model = regress(dated(inDays(X)), y, { bandwidth: { a: "30 days", b: 0.15 } });
    const at = inDays(points);
    expectSame(model.predict(dated(at)), plain.predict(at));
    expectSame(model.gradient(dated(at)).a, plain.gradient(at).a);
    expectSame(
      model.gradient(dated(at), { per: "week" }).a,
      plain.gradient(at).a.map((slope) => 7 * slope),
    );
    expect(failure(() => regress(dated(X), y, { bandwidth }))).toMatch(
      /^invalid-option: bandwidth.a .*duration/,
    );
  });

  test("leave out each row with a missing cell", () => {
    const holed = { a: [...X.a, null, 0.5, 0.5, 0.5], b: [...X.b, 0.5, "", 0.5, 0.5] };
    const model = regress(holed, [...y, 9, 9, NaN, 9], {
      bandwidth,
      weights: [...y.map(() => 1), 1, 1, 1, undefined],
    });
    expect([model.n, model.dropped]).toEqual([240, 4]);
    expectSame(model.predict({ a: [null, ...points.a], b: [0.5, ...points.b] }), [NaN, ...expected]);
  });

  test("that are constant are ignored", () => {
    const model = regress({ same: y.map(() => 7), ...X }, y, { bandwidth });
    const at = { same: points.a.map(() => 8), ...points };
    expectSame(model.predict(at));
    expect(model.warnings).toEqual([expect.stringContaining('"same" is constant')]);
    expect(model.gradient(at).same.every(Number.isNaN)).toBe(true);
    expectSame(regress({ same: y.map(() => 7) }, y).predict({ same: [7] }), [mean(y)]);
  });

  test.each([1, 2])("that are collinear keep degree %d", (degree) => {
    const withCopy = (columns) => ({
      a: columns.a,
      fahrenheit: columns.a.map((a) => 1.8 * a + 32),
      b: columns.b,
    });
    const model = regress(withCopy(X), y, {
      degree,
      bandwidth: { a: 0.1 * Math.SQRT2, fahrenheit: 0.18 * Math.SQRT2, b: 0.15 },
    });
    expectSame(model.predict(withCopy(points)), regress(X, y, { degree, bandwidth }).predict(points));
    expect(model.warnings).toEqual([expect.stringContaining('"fahrenheit" follows from')]);
  });

  test("that are constant within a window do not cost the others their slope", () => {
    const flag = y.map((_, row) => row % 2);
    const model = regress({ flag, ...X }, y, {
      kernel: "epanechnikov",
      bandwidth: { flag: 0.5, a: 0.4, b: 0.4 },
    });
    const half = regress(X, y, { kernel: "epanechnikov", bandwidth: everywhere(X, 0.4), weights: flag });
    expectSame(model.predict({ flag: points.a.map(() => 1), ...points }), half.predict(points));
  });

  test("are never changed", () => {
    const weights = y.map((_, row) => row);
    const before = structuredClone([X, y, weights]);
    regress(X, y, {
      weights,
      bandwidth: {
        matrix: [
          [1, 0.2],
          [0.2, 1],
        ],
      },
    }).predict(X);
    expect([X, y, weights]).toEqual(before);
  });
});

describe("levels", () => {
  const size = Array.from(y, (_, row) => ["small", "medium", "large"][row % 3]);
  const at = (level) => ({ ...points, size: Array(9).fill(level) });

  test.each([0, 0.3])("that training never saw pool all the rows, at λ = %d", (lambda) => {
    expectSame(regress({ ...X, size }, y, { bandwidth: { ...bandwidth, size: lambda } }).predict(at("huge")));
  });

  test("split the rows at λ = 0", () => {
    const part = regress(X, y, { bandwidth, weights: size.map((level) => Number(level === "large")) });
    expectSame(
      regress({ ...X, size }, y, { bandwidth: { ...bandwidth, size: 0 } }).predict(at("large")),
      part.predict(points),
    );
  });

  test("of ordered text follow the order given, even to a level without rows", () => {
    const levels = ["small", "medium", "large", "huge"];
    const options = { bandwidth: { ...bandwidth, size: 0.4 } };
    const ranked = regress({ ...X, size: size.map((level) => levels.indexOf(level)) }, y, {
      ...options,
      types: { size: "ordered" },
    });
    expectSame(
      regress({ ...X, size }, y, { ...options, levels: { size: levels } }).predict(at("huge")),
      ranked.predict(at(3)),
    );
  });

  test("are told from numbers with faults among them", () => {
    const typeOf = (label) => regress({ v: Array.from(y, (_, row) => label(row)) }, y).predictors[0].type;
    expect(typeOf((row) => ["1", "2", "3+"][row % 3])).toBe("unordered");
    expect(typeOf((row) => (row % 3 ? `B${row}` : String(row)))).toBe("unordered");
    expect(typeOf((row) => String(row % 3))).toBe("continuous");
    expect(failure(() => typeOf((row) => (row % 4 ? String(row % 50) : "N/A")))).toMatch(
      /^invalid-data: .*N\/A/,
    );
  });

  test("alone give each level's mean", () => {
    const fitted = regress({ size }, y, { bandwidth: { size: 0 } }).predict({ size: ["medium", null] });
    expectSame(fitted, [mean(y.filter((_, row) => row % 3 === 1)), NaN]);
  });
});

describe("grid", () => {
  test("is blank exactly beyond two bandwidths from every row", () => {
    for (const n of [300, 30_000]) {
      const data = makeSurface(n, 2, { design: "clustered" });
      const model = regress(data.X, data.y, { bandwidth: { a: 0.03, b: 0.05 } });
      const grid = model.grid({ points: [30, 20] });
      const { a, b } = gridPoints(grid);
      const isNear = (k) =>
        data.X.a.some((rowA, row) => ((rowA - a[k]) / 0.03) ** 2 + ((data.X.b[row] - b[k]) / 0.05) ** 2 <= 4);
      expect(
        largestDifference(
          grid.values,
          model.predict({ a, b }).map((value, k) => (isNear(k) ? value : NaN)),
        ),
      ).toBeLessThan(1e-9);
      expect(grid.values.some(Number.isNaN)).toBe(true);
    }
  });

  test("holds the other predictors at their median or commonest level", () => {
    const mixed = {
      kind: Array.from(y, (_, row) => (row % 3 ? "common" : "rare")),
      ...X,
      c: y.map((_, row) => row % 5),
    };
    const model = regress(mixed, y, { bandwidth: { ...bandwidth, c: 2, kind: 0.5 } });
    const grid = model.grid({ points: [4, 3], blank: false });
    expect(grid).toMatchObject({ width: 4, height: 3, columns: ["a", "b"], at: { kind: "common", c: 2 } });
    expectSame(grid.values, model.predict(gridPoints(grid)));
  });
});

describe("errors name their cause", () => {
  const model = () => regress(X, y, { bandwidth });
  const withMatrix = (matrix) => () => regress(X, y, { bandwidth: { matrix } });
  const many = Object.fromEntries(
    Array.from({ length: 40 }, (_, j) => [`x${j}`, y.map((value) => Math.sin(j + value))]),
  );
  test.each([
    [
      /^invalid-option: bandwidth.matrix is not positive definite/,
      withMatrix([
        [1, 2],
        [2, 1],
      ]),
    ],
    [
      /^invalid-option: bandwidth.matrix is not positive definite/,
      withMatrix([
        [1, 1],
        [1, 1],
      ]),
    ],
    [
      /^invalid-option: bandwidth.matrix is not symmetric/,
      withMatrix([
        [1, 0.5],
        [0, 1],
      ]),
    ],
    [/^invalid-option: bandwidth.matrix must be 2 arrays of 2/, withMatrix([[1]])],
    [
      /^invalid-option: bandwidth names "ahe".*Did you mean "age"/,
      () => regress({ age: X.a }, y, { bandwidth: { ahe: 1 } }),
    ],
    [
      /^invalid-option: bandwidth.a must be a positive number, not -1/,
      () => regress(X, y, { bandwidth: { a: -1 } }),
    ],
    [
      /^invalid-option: bandwidth.g must be a number from 0 to 1/,
      () => regress({ g: ["x", "y"] }, [1, 2], { bandwidth: { g: 2 } }),
    ],
    [
      /^invalid-option: Column "g" is ordered text/,
      () => regress({ g: ["x", "y"] }, [1, 2], { types: { g: "ordered" } }),
    ],
    [/^invalid-option: "bandwith" is not an option/, () => regress(X, y, { bandwith: 1 })],
    [/^invalid-option: bins needs algorithm/, () => regress(X, y, { bins: 20 })],
    [/^invalid-option: algorithm "binned" takes/, () => regress(X, y, { algorithm: "binned", span: 0.5 })],
    [
      /^invalid-option: interval needs the rows/,
      () => regress(X, y, { algorithm: "binned", bandwidth }).interval(X),
    ],
    [/^invalid-option: x is "c", which is not a continuous/, () => model().grid({ x: "c" })],
    [/^invalid-data: Column "b" is missing/, () => model().predict({ a: [1] })],
    [/^invalid-data: Column "b" is missing/, () => model().predict([{ a: 1 }])],
    [
      /^invalid-data: Column "b" at row 1 is Infinity/,
      () => model().predict({ a: [1, 1], b: [1, Infinity] }),
    ],
    [/^invalid-data: Column "a" at row 1 is -Infinity/, () => regress({ a: [NaN, -Infinity] }, [1, 2])],
    [/^invalid-data: Column "a" at row 2 is "N\/A"/, () => regress({ a: [1, 2, "N/A", 4] }, [1, 2, 3, 4])],
    [/^invalid-data: Column "b" has 1 values/, () => regress({ a: [1, 2], b: [1] }, [1, 2])],
    [/^invalid-data: weights at row 1 is -1/, () => regress({ a: [1, 2] }, [1, 2], { weights: [1, -1] })],
    [/^invalid-data: There is no usable row/, () => regress({ a: [1, null] }, [null, 2])],
    [/^invalid-data: There is no usable row/, () => regress({ a: [] }, [])],
    [/^too-large: A polynomial of degree 2 in 40/, () => regress(many, y, { degree: 2 })],
    [/^too-large: points asks for/, () => model().grid({ points: 1e5 })],
    [/^too-large: bins asks for/, () => regress(X, y, { bandwidth, algorithm: "binned", bins: 1e5 })],
  ])("%s", (message, call) => {
    expect(failure(call)).toMatch(message);
    expectSame(model().predict(points));
  });

  test("a model that was disposed of says so", () => {
    const disposed = model();
    disposed.dispose();
    disposed.dispose();
    expect(failure(() => disposed.predict(points))).toMatch(/^disposed/);
  });
});

test("no locations give no estimates", () => {
  expect(regress(X, y, { bandwidth }).predict(mapColumns(X, () => []))).toHaveLength(0);
});
