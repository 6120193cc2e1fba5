import { KERNEL_NAMES, type KernelName } from "../input/kernel-names.js";
import { checkOption, checkOptions, finite, oneOf, positive, rule } from "../input/options.js";
import { core } from "../wasm/core.js";
import { toRequest } from "./request.js";
import { callRules, type RuleSet } from "./rules.js";
import type { EstimatorFor } from "./types.js";

/** An estimator, and the truth at one location away from the ends. */
export interface AsymptoticOptions {
  /** The number of rows. */
  n: number;
  /** The standard deviation of the noise. */
  sigma: number;
  /** The true curve's derivatives, from the first: [m′, m″] for a local line. */
  derivatives: readonly number[];
  /** The density of x. Default 1, as for x uniform on [0, 1]. */
  density?: number;
  /** Its derivative. Default 0. */
  densitySlope?: number;
  /** Whether x is drawn from its density (the default) or placed at its quantiles. */
  design?: "random" | "fixed";
  /** Default "local-polynomial". */
  estimator?: EstimatorFor<"asymptotics">;
  kernel?: KernelName;
  degree?: number;
  derivative?: number;
  /** Default: the optimal one. */
  bandwidth?: number;
}

export interface Asymptotics {
  bias: number;
  variance: number;
  mse: number;
  /** The bandwidth of least mean squared error; Infinity where the leading bias is 0. */
  optimalBandwidth: number;
}

const asymptoticRules = (): RuleSet => ({
  ...callRules("asymptotics"),
  n: positive,
  sigma: positive,
  derivatives: rule(
    "an array of finite numbers",
    (value) => Array.isArray(value) && value.every(Number.isFinite),
  ),
  density: positive,
  densitySlope: finite,
  design: oneOf(["random", "fixed"]),
  kernel: oneOf(KERNEL_NAMES),
  bandwidth: positive,
});

/**
 * The leading terms of a textbook estimator's bias, variance and mean squared error, and its best bandwidth.
 *
 * @example
 * asymptotics({ n: 1000, sigma: 0.3, derivatives: [0, -39.5], kernel: "epanechnikov" }).optimalBandwidth;
 */
export function asymptotics(options: AsymptoticOptions): Asymptotics {
  const rules = asymptoticRules();
  const given = checkOptions(options, rules);
  for (const key of ["n", "sigma", "derivatives"] as const) checkOption(key, given[key], rules[key]);
  const { n, sigma, derivatives, density = 1, densitySlope = 0, design, ...fit } = options;
  const request = toRequest(fit, false);
  const values = Float64Array.from(derivatives);
  return core.call((engine) =>
    engine.asymptotics(request, n, sigma ** 2, density, densitySlope, values, design !== "fixed"),
  );
}
