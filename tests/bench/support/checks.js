import { largestDifference, spreadIndices, standardDeviation, take } from "../../web/support/numbers.js";
import { referenceCurve } from "../../web/support/reference.js";

/** Fails the job unless the curves agree within `tolerance` × `scale`. Returns words for the table. */
export function checkClose(actual, expected, { tolerance, scale = 1, against }) {
  const error = largestDifference(actual, expected) / scale;
  if (!(error <= tolerance)) {
    throw new Error(`${error} from ${against}, where ${tolerance} is allowed`);
  }
  return `${error.toExponential(0)} from ${against}`;
}

/** Compares a few points of a curve with the high-precision textbook fit, in units of sd(y). */
export function checkExact(rows, curve, options, { points = 5, tolerance = 1e-9 } = {}) {
  const indices = spreadIndices(curve.x.length, points);
  const expected = referenceCurve(rows, take(curve.x, indices), options);
  const scale = standardDeviation(rows.y);
  return checkClose(take(curve.y, indices), expected, { tolerance, scale, against: "exact" });
}
