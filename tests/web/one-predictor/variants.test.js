// Higher-order and user-defined kernels, and binning.
import { kernels, smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { evenGrid, largestDifference, standardDeviation } from "../support/numbers.js";
import { referenceCurve } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

describe.each([
  ["gaussian4", 4],
  ["gaussian6", 6],
  ["epanechnikov4", 4],
  ["epanechnikov6", 6],
])("%s", (kernel, order) => {
  test(`has no interior bias on a polynomial of degree ${order - 1}, even at degree 0`, () => {
    const x = evenGrid(-2, 2, 40_001);
    const polynomial = (t) => t * t + t ** (order - 1) - t ** (order - 2) / 2;
    const at = [-0.3, 0, 0.4];
    const curve = smooth(x, x.map(polynomial), { kernel, degree: 0, bandwidth: 0.15, at });
    expectClose(curve.y, at.map(polynomial), 1e-7);
  });

  test.each([0, 1])("at degree %i gives the direct sum's answer on the fast paths", (degree) => {
    const { x, y } = makeRows("random", 50_000);
    const options = { kernel, degree, bandwidth: 0.04 };
    const direct = (at) => smooth(x, y, { ...options, at, algorithm: "direct" }).y;
    // At an end the negative weights can make the local line singular.
    const grid = smooth(x, y, { ...options, points: 21 });
    expectClose(grid.y.subarray(2, -2), direct(grid.x.subarray(2, -2)));
    const interior = (_, row) => row < 30 && Math.abs(x[row] - 0.5) < 0.4;
    expectClose(smooth(x, y, { ...options, at: "data" }).y.filter(interior), direct(x.filter(interior)));
  });
});

describe("a kernel given as a function", () => {
  const rows = makeRows("random", 300);
  const at = evenGrid(0, 1, 11);

  test.each(["gaussian", "tricube"])("that is a multiple of %s gives that kernel's curve", (name) => {
    const options = { degree: 2, bandwidth: 0.2 };
    const curve = smooth(rows.x, rows.y, { ...options, at, kernel: (u) => 5 * kernels[name].evaluate(u) });
    expectClose(curve.y, referenceCurve(rows, at, { ...options, kernel: name }));
  });

  test("may have heavy tails, and is not cut off", () => {
    const cauchy = (u) => 1 / (1 + u * u);
    const curve = smooth([0, 100], [0, 1], { kernel: cauchy, degree: 0, bandwidth: 1, at: [0] });
    expectClose(curve.y, [cauchy(100) / (1 + cauchy(100))], 1e-15);
  });

  test("that throws leaves the library working", () => {
    const kernel = () => {
      throw new Error("from the kernel");
    };
    expect(() => smooth(rows.x, rows.y, { kernel, bandwidth: 0.2 })).toThrow("from the kernel");
    expectClose(
      smooth(rows.x, rows.y, { bandwidth: 0.2, at }).y,
      referenceCurve(rows, at, { bandwidth: 0.2 }),
    );
  });
});

describe.each(["gaussian", "epanechnikov"])("binning with the %s kernel", (kernel) => {
  const { x, y } = makeRows("random", 20_000);
  const options = { kernel, bandwidth: 0.03 };

  function binningError(extra) {
    const binned = smooth(x, y, { ...options, algorithm: "binned", ...extra });
    return largestDifference(binned.y, smooth(x, y, options).y) / standardDeviation(y);
  }

  test("is close to the exact curve by default", () => {
    expect(binningError({})).toBeLessThan(5e-3);
  });

  test("comes closer with more bins", () => {
    expect(binningError({ bins: 4001 })).toBeLessThan(0.1 * binningError({ bins: 201 }));
  });
});
