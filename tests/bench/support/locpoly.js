import { timeR } from "./peers.js";

export const BANDWIDTH = 0.02;
export const LOCPOLY = "KernSmooth `locpoly` (binned)";

/** R's quickest local line: Gaussian, on 401 linear bins. */
export function timeLocpoly({ x, y }) {
  return timeR({
    packages: ["KernSmooth"],
    data: { x, y },
    call: `locpoly(x, y, degree = 1, bandwidth = ${BANDWIDTH})`,
  });
}
