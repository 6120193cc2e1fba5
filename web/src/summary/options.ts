import { invalidOption, show } from "../errors.js";
import { checkOptions } from "../input/options.js";
import { curveRules } from "../smooth/rules.js";
import type { CurveOptions } from "../smooth/types.js";

export type SummaryCurveOptions = Omit<CurveOptions, "robust" | "family" | "boundary" | "algorithm" | "bins">;

const NEEDS_ROWS: { [Key in keyof CurveOptions]: (value: CurveOptions[Key]) => boolean } = {
  estimator: (name) => name === "priestley-chao" || name === "gasser-muller",
  kernel: (kernel) => typeof kernel === "function",
  bandwidth: (method) => method === "bagged-cv" || method === "bootstrap",
  robust: Boolean,
  family: (name) => name !== "gaussian",
  algorithm: (name) => name !== "exact",
  at: (at) => at === "data",
};

export function checkCurveOptions(given: CurveOptions | undefined): CurveOptions {
  const options = checkOptions(given, curveRules);
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && NEEDS_ROWS[key as keyof CurveOptions]?.(value as never)) {
      invalidOption(`${key}: ${show(value)} needs the rows themselves, which a Summary does not keep.`);
    }
  }
  return options;
}
