// The textbook local polynomial, summed row by row and solved in double-double arithmetic.
// It shares no code with the package.
import * as doubleDouble from "./double-double.js";

// Vitest turns each use of a named import into a getter call, which the row loop cannot afford.
const { add, divide, multiply, narrow, subtract, wide } = doubleDouble;

const HIGHEST_DEGREE = 3;
export const FACTORIALS = [1, 1, 2, 6];
const GAUSSIAN_RADIUS_IN_SDS = 2.5;

/** Shapes up to a constant, of a = |u| and of gap = 1 - a, which stays accurate at the edge. */
const compactKernels = {
  epanechnikov: (a, gap) => gap * (1 + a),
  biweight: (a, gap) => (gap * (1 + a)) ** 2,
  triweight: (a, gap) => (gap * (1 + a)) ** 3,
  tricube: (a, gap) => (gap * (1 + a + a * a)) ** 3,
  triangular: (_, gap) => gap,
  uniform: () => 1,
  cosine: (_, gap) => Math.sin((Math.PI / 2) * gap),
};

export const secondOrderKernels = ["gaussian", ...Object.keys(compactKernels)];

/** The kernel as a function of the distance from x0. */
function kernelOfDistance({ x, weights }, x0, kernel, h) {
  if (kernel !== "gaussian") {
    const shape = compactKernels[kernel];
    return (distance) => (distance < h ? shape(distance / h, (h - distance) / h) : 0);
  }
  let nearest = Infinity;
  for (let row = 0; row < x.length; row++) {
    if (!weights || weights[row] > 0) nearest = Math.min(nearest, Math.abs(x[row] - x0));
  }
  return (distance) => Math.exp((-0.5 * (distance - nearest) * (distance + nearest)) / (h * h));
}

/** The sums of W u^j and of W u^j y, with u = (x - x0) / h. */
function localSums(rows, x0, kernel, h) {
  const { x, y, weights } = rows;
  const kernelAt = kernelOfDistance(rows, x0, kernel, h);
  const inverseH = divide(wide(1), wide(h));
  const design = Array.from({ length: 2 * HIGHEST_DEGREE + 1 }, () => wide(0));
  const response = Array.from({ length: HIGHEST_DEGREE + 1 }, () => wide(0));
  for (let row = 0; row < x.length; row++) {
    const weight = (weights?.[row] ?? 1) * kernelAt(Math.abs(x[row] - x0));
    if (!(weight > 0)) continue;
    const u = multiply(subtract(wide(x[row]), wide(x0)), inverseH);
    let term = wide(weight);
    for (let j = 0; j < design.length; j++) {
      design[j] = add(design[j], term);
      if (j < response.length) response[j] = add(response[j], multiply(term, wide(y[row])));
      term = multiply(term, u);
    }
  }
  return { design, response };
}

/** Gauss-Jordan on the normal equations. `pivot` is the least share of a diagonal entry left. */
function solve({ design, response }, degree) {
  const size = degree + 1;
  const system = response.slice(0, size).map((sum, j) => [...design.slice(j, j + size), sum]);
  let pivot = 1;
  for (let j = 0; j < size; j++) {
    const diagonal = system[j][j];
    pivot = Math.min(pivot, narrow(diagonal) / narrow(design[2 * j]) || 0);
    system[j] = system[j].map((entry) => divide(entry, diagonal));
    for (let other = 0; other < size; other++) {
      if (other === j) continue;
      const factor = system[other][j];
      system[other] = system[other].map((entry, k) => subtract(entry, multiply(factor, system[j][k])));
    }
  }
  return { coefficients: system.map((equation) => narrow(equation[size])), pivot };
}

/**
 * The fits of every degree at x0, or null for an empty window. For each degree:
 * - `derivatives`: the estimate, then its derivatives;
 * - `pivot`: 1 for an orthogonal design and 0 for a singular one, whatever the units;
 * - `reach`: the weighted root mean square distance to x0, the length that scales a derivative.
 */
export function referenceFits(rows, x0, kernel, h) {
  const sums = localSums(rows, x0, kernel, h);
  if (narrow(sums.design[0]) === 0) return null;
  const reach = h * Math.sqrt(narrow(sums.design[2]) / narrow(sums.design[0]));
  return FACTORIALS.map((_, degree) => {
    const { coefficients, pivot } = solve(sums, degree);
    const derivatives = coefficients.map((beta, order) => (FACTORIALS[order] * beta) / h ** order);
    return { derivatives, pivot, reach };
  });
}

/** The distance from x0 to its `count`-th nearest row, found by widening a run of sorted x. */
function neighborRadius(sortedX, x0, count) {
  const firstAbove = sortedX.findIndex((value) => value >= x0);
  let right = firstAbove < 0 ? sortedX.length : firstAbove;
  let left = right - 1;
  let radius = 0;
  for (let taken = 0; taken < count; taken++) {
    const toLeft = left >= 0 ? x0 - sortedX[left] : Infinity;
    const toRight = right < sortedX.length ? sortedX[right] - x0 : Infinity;
    radius = Math.min(toLeft, toRight);
    if (toLeft <= toRight) left--;
    else right++;
  }
  return radius;
}

/** The bandwidth at x0 of a window that holds the share `span` of the rows. */
export function spanBandwidth(sortedX, x0, kernel, span) {
  const radius = neighborRadius(sortedX, x0, Math.floor(span * sortedX.length + 1e-7));
  // The uniform window is closed: the rows at the radius are inside it.
  if (kernel === "uniform") return radius * (1 + Number.EPSILON);
  return kernel === "gaussian" ? radius / GAUSSIAN_RADIUS_IN_SDS : radius;
}

/** The textbook curve at each location, with NaN for an empty window. */
export function referenceCurve(rows, at, options) {
  const { kernel = "gaussian", bandwidth = 0, span, degree = 1, derivative = 0 } = options;
  const sortedX = span && Float64Array.from(rows.x).sort();
  return Float64Array.from(at, (x0) => {
    const h = Math.max(bandwidth, span ? spanBandwidth(sortedX, x0, kernel, span) : 0);
    return referenceFits(rows, x0, kernel, h)?.[degree].derivatives[derivative] ?? NaN;
  });
}
