// Every kernel, degree and derivative, by every route through the engine, against the
// high-precision reference.
import { smooth, Smoother } from "kernreg";
import { describe, expect, test } from "vitest";
import { spreadIndices, standardDeviation, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { FACTORIALS, referenceFits, secondOrderKernels, spanBandwidth } from "../support/reference.js";
import { makeRows, shapeNames } from "../support/shapes.js";

const TOLERANCE = 1e-9;
/** Below this pivot the local problem is ill conditioned, and only a finite answer is promised. */
const WELL_CONDITIONED = 1e-5;
/** Past this many rows, a route that sorts or sums directly tries one degree a kernel and not all. */
const LARGE = 10_000;

const orders = [0, 1, 2, 3].flatMap((degree) =>
  Array.from({ length: degree + 1 }, (_, derivative) => ({ degree, derivative })),
);

/** Each route gives a curve, and the indices of it to check. */
function routesFor(rows, smoother, sortedX) {
  const { x, y, weights } = rows;
  const quantiles = take(sortedX, spreadIndices(x.length, 101));
  const someQuantiles = spreadIndices(quantiles.length, 5);
  const checked = take(quantiles, someQuantiles);
  const checkedRows = Array.from(checked, (value) => x.indexOf(value));
  const someOfGrid = [0, 1, 57, 203, 400];
  const once = (options) => smooth(x, y, { ...options, weights });
  return {
    grid: (options) => [once(options), someOfGrid],
    locations: (options) => [once({ ...options, at: quantiles }), someQuantiles],
    "prepared grid": (options) => [smoother.smooth(options), someOfGrid],
    "prepared locations": (options) => [smoother.smooth({ ...options, at: quantiles }), someQuantiles],
    "every row": (options) => [once({ ...options, at: "data" }), checkedRows],
    direct: (options) => [once({ ...options, at: checked, algorithm: "direct" }), [...checked.keys()]],
  };
}

/** The reference at x0, computed once for all the routes and degrees that ask. */
function referenceFor(rows, sortedX, { kernel, bandwidth, span }) {
  const known = new Map();
  return (x0) => {
    if (!known.has(x0)) {
      const h = bandwidth ?? spanBandwidth(sortedX, x0, kernel, span);
      const supported = kernel !== "gaussian" || sortedX.some((x) => Math.abs(x - x0) <= 2 * h);
      known.set(x0, { fits: h > 0 ? referenceFits(rows, x0, kernel, h) : undefined, supported });
    }
    return known.get(x0);
  };
}

/** Compares one value. Returns its error as a share of what is allowed, or undefined if no value is promised. */
function relativeError(actual, fits, { degree, derivative }, spreadOfY) {
  if (fits === undefined) return undefined;
  if (fits === null) return Number.isNaN(actual) ? undefined : Infinity;
  const { derivatives, pivot, reach } = fits[degree];
  if (!(pivot >= WELL_CONDITIONED)) return derivative > 0 || Number.isFinite(actual) ? undefined : Infinity;
  const expected = derivatives[derivative];
  // A derivative is judged by its Taylor term across the window, which is in units of y.
  const termPerUnit = reach ** derivative / FACTORIALS[derivative];
  // The answer is a double, so it cannot be nearer than its own last digit.
  const allowed = (TOLERANCE * spreadOfY) / termPerUnit + Number.EPSILON * Math.abs(expected);
  return Math.abs(actual - expected) / allowed;
}

function expectExact(rows, windows) {
  const sortedX = rows.x.toSorted();
  const spreadOfY = standardDeviation(rows.y);
  const smoother = new Smoother(rows.x, rows.y, { weights: rows.weights });
  const routes = routesFor(rows, smoother, sortedX);
  const faults = [];
  let compared = 0;

  function checkRoute(route, options, referenceAt) {
    const [curve, indices] = routes[route](options);
    for (const index of indices) {
      const { fits, supported } = referenceAt(curve.x[index]);
      const gap = route.endsWith("grid") && !supported;
      const error = relativeError(curve.y[index], gap ? null : fits, options, spreadOfY);
      if (error === undefined) continue;
      compared++;
      if (error <= 1) continue;
      faults.push(`${route} ${JSON.stringify(options)} at ${curve.x[index]}: ${error} times the tolerance`);
    }
  }

  for (const [index, kernel] of secondOrderKernels.entries()) {
    for (const window of windows) {
      const referenceAt = referenceFor(rows, sortedX, { kernel, ...window });
      for (const route of Object.keys(routes)) {
        const quick = route.startsWith("prepared") || (route === "grid" && !window.span);
        const costly = rows.x.length > LARGE && !quick;
        for (const order of costly ? [{ degree: 3 - (index % 4), derivative: 0 }] : orders) {
          checkRoute(route, { kernel, ...window, ...order }, referenceAt);
        }
      }
    }
  }
  smoother.dispose();
  expect(faults.length, faults.slice(0, 5).join("\n")).toBe(0);
  // The conditioning test must not excuse everything.
  expect(compared).toBeGreaterThan(250 * windows.length);
}

// The bandwidths are not round, so that no row of an even or tied design sits on a window's edge.
const sizes = [
  { n: 15, bandwidths: [0.293, 3.1], span: 0.6 },
  { n: 1500, bandwidths: [0.0313, 0.293], span: 0.3 },
  { n: 50_000, bandwidths: [0.0031, 0.0713], span: 0.1 },
];

describe.each(sizes)("within 1e-9 sd(y) on $n rows", ({ n, bandwidths, span }) => {
  const fixedWindows = (unit) => bandwidths.map((share) => ({ bandwidth: share * unit }));

  test.each(shapeNames)("%s, with a bandwidth", (shape) => {
    const rows = makeRows(shape, n);
    expectExact(rows, fixedWindows(rows.unit));
  });

  test.each(shapeNames)("%s, with a span", (shape) => {
    expectExact(makeRows(shape, n), [{ span }]);
  });

  test("uneven weights", () => {
    const rows = makeRows("random", n);
    const random = createRandom(2);
    const weights = rows.x.map(() => Math.exp(2 * random.normal()));
    expectExact({ ...rows, weights }, fixedWindows(1));
  });

  test("one overwhelming weight, which must leave no trace once its window has passed", () => {
    const rows = makeRows("sorted", n);
    const weights = rows.x.map((_, row) => (row === Math.floor(0.07 * n) ? 1e14 : 1));
    expectExact({ ...rows, weights }, fixedWindows(1).slice(0, 1));
  });
});
