// Priestley-Chao and Gasser-Müller, which weight a row by the stretch of x that it stands for.
import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { evenGrid, mean, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { secondOrderKernels } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const h = 0.113;
const epanechnikov = (u) => (Math.abs(u) < 1 ? 0.75 * (1 - u * u) : 0);

function epanechnikovCdf(u) {
  const inside = Math.max(-1, Math.min(1, u));
  return 0.5 + 0.75 * inside - 0.25 * inside ** 3;
}

function mergeTies({ x, y }) {
  const groups = new Map();
  x.forEach((value, row) => groups.set(value, [...(groups.get(value) ?? []), y[row]]));
  const distinct = Float64Array.from(groups.keys()).sort();
  return { x: distinct, y: distinct.map((value) => mean(groups.get(value))) };
}

/** The weight of the i-th of the sorted, distinct x in the estimate at x0. */
const textbookWeights = {
  "priestley-chao": (x, i, x0) => (i === 0 ? 0 : ((x[i] - x[i - 1]) * epanechnikov((x0 - x[i]) / h)) / h),
  "gasser-muller": (x, i, x0) => {
    const left = i === 0 ? -Infinity : (x[i - 1] + x[i]) / 2;
    const right = i === x.length - 1 ? Infinity : (x[i] + x[i + 1]) / 2;
    return epanechnikovCdf((x0 - left) / h) - epanechnikovCdf((x0 - right) / h);
  },
};

describe.each(Object.keys(textbookWeights))("%s", (estimator) => {
  test.each([
    ["random", 60],
    ["tied", 300],
    ["random", 20_000],
  ])('with `boundary: "none"` is the textbook sum on %s x, n = %i', (shape, n) => {
    const rows = makeRows(shape, n);
    const { x, y } = mergeTies(rows);
    const options = { estimator, kernel: "epanechnikov", bandwidth: h, boundary: "none", points: 41 };
    const curve = smooth(rows.x, rows.y, options);
    const sumAt = (x0) => y.reduce((sum, value, i) => sum + value * textbookWeights[estimator](x, i, x0), 0);
    expectClose(curve.y, curve.x.map(sumAt));
  });

  test.each(secondOrderKernels)("returns a constant for a constant, ends included, with %s", (kernel) => {
    for (const shape of ["random", "tied", "timestamps"]) {
      const { x, unit } = makeRows(shape, 200);
      const curve = smooth(x, Array(200).fill(7), { estimator, kernel, bandwidth: h * unit });
      expectClose(curve.y, Array(401).fill(7), 1e-9, shape);
    }
  });

  test.each(["none", "correct"])(
    "does not depend on the order of tied rows, with boundary %s",
    (boundary) => {
      const { x, y } = makeRows("tied", 300);
      const order = createRandom(5).permutation(300);
      const options = { estimator, bandwidth: h, boundary };
      expectClose(smooth(take(x, order), take(y, order), options).y, smooth(x, y, options).y, 1e-12);
    },
  );

  test("gives the same values at every row as at those locations", () => {
    const { x, y } = makeRows("tied", 300);
    const options = { estimator, bandwidth: h };
    expectClose(smooth(x, y, { ...options, at: "data" }).y, smooth(x, y, { ...options, at: x }).y);
  });
});

test("uncorrected, Priestley-Chao falls to half at the ends", () => {
  const x = evenGrid(0, 1, 2001);
  const options = { estimator: "priestley-chao", bandwidth: 0.05, boundary: "none", points: 3 };
  expectClose(smooth(x, Array(2001).fill(1), options).y, [0.5, 1, 0.5], 0.005);
});

describe.each(["gaussian", "epanechnikov", "triweight"])("Gasser-Müller with the %s kernel", (kernel) => {
  const x = evenGrid(0, 2, 20_001);
  const y = x.map(Math.sin);
  const options = { estimator: "gasser-muller", kernel, bandwidth: 0.05 };

  test.each([
    [1, Math.cos],
    [2, (t) => -Math.sin(t)],
  ])("estimates derivative %i of a sine", (derivative, truth) => {
    const at = [0.5, 1, 1.5];
    expectClose(smooth(x, y, { ...options, derivative, at }).y, at.map(truth), 0.005);
  });

  test("corrected, has less bias at the ends than uncorrected", () => {
    const biasAtZero = (boundary) => Math.abs(smooth(x, y, { ...options, boundary, at: [0] }).y[0]);
    expect(biasAtZero("correct")).toBeLessThan(0.2 * biasAtZero("none"));
  });
});
