// Where Gaussian windows crowd together, an estimate is interpolated between a few of them. That must
// change no value, and must not smooth over a step or a gap.
import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { column, evenGrid, spreadIndices, standardDeviation, take } from "../support/numbers.js";
import { referenceCurve } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const estimators = {
  "a quadratic's slope": { degree: 2, derivative: 1 },
  "a fourth-order kernel": { kernel: "gaussian4", degree: 0 },
  "Gasser–Müller": { estimator: "gasser-muller" },
  "Priestley–Chao as printed": { estimator: "priestley-chao", boundary: "none" },
  "a logistic fit": { family: "binomial" },
  "a Poisson fit's slope": { family: "poisson", derivative: 1, degree: 1 },
};

describe.each(["random", "skewed", "clustered", "timestamps", "one far x"])("on %s x", (shape) => {
  const { x, y, unit } = makeRows(shape, 3000);
  const outcomes = y.map((value) => Number(value > 0.1));
  const checked = take(x.toSorted(), spreadIndices(x.length, 23).slice(1, -1));
  const checkedRows = Array.from(checked, (value) => x.indexOf(value));

  test.each(Object.keys(estimators))("%s at every row is the direct sum", (name) => {
    for (const share of [0.03, 2]) {
      const options = { ...estimators[name], bandwidth: share * unit };
      const response = options.family ? outcomes : y;
      const crowded = take(smooth(x, response, { ...options, at: "data" }).y, checkedRows);
      const direct = smooth(x, response, { ...options, at: checked, algorithm: "direct" }).y;
      const perUnit = options.derivative ? 1 / (0.004 * unit) : 1;
      expectClose(crowded, direct, 1e-9 * standardDeviation(response) * perUnit, `h = ${share}`);
    }
  });
});

test("the step midway between two far rows stays sharp, wherever it falls among the locations", () => {
  const rows = { x: [0, 1e6], y: [0, 1] };
  for (const start of [-1.9999, -1.3, -0.0001]) {
    const at = evenGrid(5e5 + start, 5e5 + start + 2, 200);
    const options = { bandwidth: 1, degree: 0 };
    expectClose(smooth(rows.x, rows.y, { ...options, at }).y, referenceCurve(rows, at, options));
  }
});

test("a fine grid still shows a gap that is narrower than the nodes' spacing", () => {
  const x = column(400, (i) => i / 200 + (i < 200 ? 0 : 4.015));
  const curve = smooth(x, x.map(Math.sin), { bandwidth: 1, points: 3001 });
  const isUnsupported = (at) => x.every((value) => Math.abs(value - at) > 2);
  expect(curve.x.filter(isUnsupported).length).toBeGreaterThan(5);
  expect(Array.from(curve.y, Number.isNaN)).toEqual(Array.from(curve.x, isUnsupported));
});
