import { smooth } from "kernreg";
import { expect, test } from "vitest";
import { mean } from "../support/numbers.js";
import { referenceCurve } from "./reference.js";
import { series, wave } from "./support.js";

// The reference has one variance and no knots, so the two agree to a small part of the standard error.
test.each([
  ["a line", (t) => t - 1, 0],
  ["a wave", wave, 0],
  ["a peak", (t) => 2 * Math.exp(-(((t - 0.6) / 0.06) ** 2)), 0],
  ["a wave in correlated noise", wave, 0.45],
])("the default curve is that of its formulas, on %s", (_, truth, rho) => {
  for (const seed of [1, 2, 3]) {
    const { x, y } = series(truth, { times: 140, rho, seed });
    const curve = smooth(x, y, { at: "data", interval: 0.95 });
    const reference = referenceCurve(y);
    const differences = reference.y.map((value, i) => Math.abs(value - curve.y[i]) / curve.se[i]);
    expect(mean(differences)).toBeLessThan(0.1);
    expect(Math.abs(curve.noise.correlation - reference.correlation)).toBeLessThan(0.05);
  }
});
