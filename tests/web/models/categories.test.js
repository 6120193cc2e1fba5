import { additive, crossValidate, partiallyLinear } from "kernreg/multivariate";
import { describe, expect, test } from "vitest";
import { failure } from "../multivariate/support.js";
import { column, largestDifference, mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { leastSquares, overSeeds, schools, simulate } from "./support.js";

const LEVELS = ["east", "north", "south", "west"];

/** A curve in z, and regions that add 0, 1, 2 and 3 and go with z. */
function regions(n, seed) {
  const random = createRandom(seed);
  const z = column(n, () => random.normal());
  const codes = z.map((value) => Math.max(0, Math.min(3, Math.round(1.5 + 0.7 * value + random.normal()))));
  const y = z.map((value, row) => Math.sin(2 * value) + codes[row] + 0.5 * random.normal());
  return { X: { z, region: Array.from(codes, (code) => LEVELS[code]) }, y, codes };
}

describe.each([
  ["additive", (X, y, options) => additive(X, y, options)],
  ["partiallyLinear", (X, y, options) => partiallyLinear(X, y, { smooth: "z", ...options })],
  [
    "partiallyLinear by Robinson's method",
    (X, y, options) => partiallyLinear(X, y, { smooth: "z", algorithm: "exact", ...options }),
  ],
])("%s", (_, fit) => {
  test("has a table of effects that add up to 0, and agree with its coefficients and predictions", () => {
    const { X, y, codes } = regions(200, 1);
    const model = fit(X, y);
    const table = model.effects.region;
    expect(table.map(({ label, n }) => [label, n])).toEqual(
      LEVELS.map((label, code) => [label, codes.filter((each) => each === code).length]),
    );
    expect(mean(table.map(({ effect, n }) => effect * n))).toBeCloseTo(0, 9);
    expect(model.coefficients["region=west"]).toBeCloseTo(table[3].effect - table[0].effect, 9);
    const [east, west] = model.predict({ z: [0.3, 0.3], region: ["east", "west"] });
    expect(west - east).toBeCloseTo(model.coefficients["region=west"], 9);
  });

  test("gives errors of the size that the effects really have", () => {
    const squaredScore = (seed) => {
      const { X, y, codes } = regions(150, seed);
      return mean(
        fit(X, y).effects.region.map(({ effect, se }, code) => ((effect - code + mean(codes)) / se) ** 2),
      );
    };
    expect(Math.abs(Math.log(overSeeds(30, squaredScore)))).toBeLessThan(0.4);
  });

  test("fits a tail of rare levels", () => {
    for (let seed = 1; seed <= 12; seed++) {
      const random = createRandom(seed);
      const z = column(100, () => Math.exp(random.normal()));
      const kind = Array.from(z, () => `k${Math.floor(-3 * Math.log(random.uniform()))}`);
      const { effects } = fit(
        { z, kind },
        z.map((value) => Math.log(value) + random.normal()),
      );
      expect(effects.kind).toHaveLength(new Set(kind).size);
      expect(effects.kind.every(({ effect, se }) => Math.abs(effect) < 5 * se)).toBe(true);
    }
  });

  test("with cluster, gives a school's own column the error of so many schools", () => {
    const squaredScore = (seed) => {
      const { X, y, cluster } = schools(30, 5, { seed, withEffort: true });
      const model = fit({ z: X.effort, size: X.size, wealth: X.wealth }, y, {
        cluster,
        linear: ["size", "wealth"],
      });
      return mean(
        ["size", "wealth"].map((name) => ((model.coefficients[name] - 1) / model.standardErrors[name]) ** 2),
      );
    };
    expect(Math.abs(Math.log(overSeeds(16, squaredScore)))).toBeLessThan(0.5);
  });
});

test("with no curve, additive is least squares", () => {
  const { X, y, codes } = regions(120, 2);
  const weights = y.map((_, row) => 1 + (row % 3));
  const indicators = [1, 2, 3].map((level) => [level, codes.map((code) => Number(code === level))]);
  const expected = leastSquares({ ...Object.fromEntries(indicators), z: X.z }, y, weights);
  const model = additive({ region: X.region, z: X.z }, y, { linear: "z", weights });
  expect(Object.keys(model.terms)).toEqual(["z"]);
  expect(largestDifference(Object.values(model.coefficients), expected.coefficients.slice(1))).toBeLessThan(
    1e-9,
  );
  expect(
    largestDifference(Object.values(model.standardErrors), expected.standardErrors.slice(1)),
  ).toBeLessThan(1e-7);
});

test("additive predicts the intercept plus the terms and the effects", () => {
  const { X, y } = regions(200, 3);
  const model = additive(X, y, { points: 4 });
  const expected = model.terms.z.y.map(
    (value, k) => model.intercept + value + model.effects.region[k].effect,
  );
  expect(largestDifference(model.predict({ z: model.terms.z.x, region: LEVELS }), expected)).toBeLessThan(
    1e-12,
  );
});

test("hundreds of levels are fitted, and a level that a fold lacks gets the mean effect", () => {
  const { X, y } = simulate(900, 1, ([z]) => Math.sin(2 * z));
  const shop = Array.from(y, (_, row) => (row === 0 ? "lone" : `shop ${row % 150}`));
  expect(partiallyLinear({ ...X, shop }, y, { smooth: "x0" }).effects.shop).toHaveLength(151);
  expect(crossValidate("partiallyLinear", { ...X, shop }, y, { smooth: "x0" }).rmse).toBeLessThan(0.4);
});

test("additive names a category that follows from another, and refuses a linear column that does", () => {
  const { X, y, codes } = regions(100, 4);
  const half = Array.from(codes, (code) => (code < 2 ? "low" : "high"));
  expect(additive({ ...X, half }, y).warnings.join()).toMatch(/"half" follows in part/);
  expect(failure(() => additive({ ...X, codes }, y, { linear: "codes" }))).toMatch(
    /invalid-data: Column "codes"/,
  );
});
