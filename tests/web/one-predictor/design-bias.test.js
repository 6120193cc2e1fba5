// On a skewed design, Nadaraya-Watson's bias is h² μ₂ (m''/2 + m' f'/f); a local line's lacks the
// second term. With no noise and x at the design's quantiles, the error is the bias alone.
import { smooth } from "kernreg";
import { describe, expect, test } from "vitest";
import { column, evenGrid, mean } from "../support/numbers.js";

const truth = (x) => Math.sin(x) + 0.3 * x;
const slope = (x) => Math.cos(x) + 0.3;
const curvature = (x) => -Math.sin(x);

// x is 10 times a Beta(2, 5) variable.
const designCdf = (x) => 1 - (1 - x / 10) ** 5 * (1 + x / 2);
const designLogSlope = (x) => 1 / x - 4 / (10 - x);

function designQuantile(probability) {
  let [low, high] = [0, 10];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (designCdf(middle) < probability) low = middle;
    else high = middle;
  }
  return low;
}

const N = 40_000;
const x = column(N, (row) => designQuantile((row + 0.5) / N));
const y = x.map(truth);
const at = evenGrid(0.8, 6.5, 20);

describe.each([
  { kernel: "epanechnikov", bandwidth: 0.2, mu2: 1 / 5 },
  { kernel: "gaussian", bandwidth: 0.1, mu2: 1 },
])("with the $kernel kernel", ({ kernel, bandwidth, mu2 }) => {
  const bias = (degree) =>
    smooth(x, y, { kernel, bandwidth, degree, at }).y.map((fit, i) => fit - truth(at[i]));
  const curvatureTerm = at.map((t) => (bandwidth ** 2 * mu2 * curvature(t)) / 2);
  const designTerm = at.map((t) => bandwidth ** 2 * mu2 * slope(t) * designLogSlope(t));

  /** The multiple of the predicted design bias that best explains what curvature does not. */
  function shareOfDesignBias(degree) {
    const products = bias(degree).map((value, i) => (value - curvatureTerm[i]) * designTerm[i]);
    return mean(products) / mean(designTerm.map((value) => value * value));
  }

  test("Nadaraya-Watson shows the design bias that the formula predicts", () => {
    expect(Math.abs(shareOfDesignBias(0) - 1)).toBeLessThan(0.02);
  });

  test("the local line shows none of it", () => {
    expect(Math.abs(shareOfDesignBias(1))).toBeLessThan(0.02);
  });

  test("the local quadratic sheds the curvature term too", () => {
    const largest = (values) => Math.max(...values.map(Math.abs));
    expect(largest(bias(2))).toBeLessThan(0.05 * largest(bias(1)));
  });
});
