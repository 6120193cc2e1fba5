import { checkOptions, oneOf, probability, type Rules } from "../input/options.js";

export interface IntervalOptions {
  /** 0.95 by default. */
  level?: number;
  /** `"pointwise"`, the default, is for the surface; `"prediction"` is for a new row. */
  kind?: "pointwise" | "prediction";
  /** `"correct"`, the default, allows for smoothing bias, so the interval may be lopsided. */
  bias?: "correct" | "ignore";
}

export interface Band {
  y: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  /** The standard error from which the interval is made. */
  se: Float64Array;
}

/** Reads a level, or options. `rules` are those of any but `level` and `kind`. */
export function readInterval(
  given: number | IntervalOptions | undefined,
  rules: Partial<Rules<IntervalOptions>> = {},
): IntervalOptions & { level: number } {
  const all = { level: probability, kind: oneOf(["pointwise", "prediction"]), ...rules };
  const options: IntervalOptions = checkOptions(typeof given === "number" ? { level: given } : given, all);
  return { ...options, level: options.level ?? 0.95 };
}

export function toBand([y, lower, upper, se]: Float64Array[]): Band {
  return { y, lower, upper, se };
}
