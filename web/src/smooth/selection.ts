import type { CurveData, CurveRequest } from "../../prebuilt/core.js";
import { oneOf, type Rule, type Rules } from "../input/options.js";
import type { DataFacts } from "./input.js";
import { planCurve } from "./request.js";
import { curveRules } from "./rules.js";
import { type CurveOptions, type Estimator, ESTIMATORS, type Selector, SELECTORS } from "./types.js";

type Shared = "kernel" | "degree" | "derivative" | "robust" | "family" | "correlation" | "boundary";

/** A selector, and the fit that it selects for. */
export interface BandwidthOptions extends Pick<CurveOptions, Shared> {
  /** Default "auto": AICc, allowing for serial correlation and sparse data. It never fails. */
  method?: Selector | "auto";
  /** Default "local-polynomial". */
  estimator?: Exclude<Estimator, "adaptive">;
}

export interface BandwidthSelection {
  /** In units of x, as `smooth` takes it. */
  bandwidth: number;
  method: Selector | "auto";
  /** The criterion at the increasing bandwidths that were tried. Absent where there is no one criterion. */
  profile?: { bandwidth: Float64Array; criterion: Float64Array };
  /** Says so if the search ended on its limit. */
  warnings: string[];
}

export function textbookEstimator(): Rule {
  return oneOf(ESTIMATORS.slice(1));
}

export function bandwidthRules(): Rules<BandwidthOptions> {
  const { kernel, degree, derivative, robust, family, correlation, boundary } = curveRules;
  const own = { method: oneOf(["auto", ...SELECTORS]), estimator: textbookEstimator() };
  return { ...own, kernel, degree, derivative, robust, family, correlation, boundary };
}

/** `options` have passed their own rules. */
export function runSelection(
  { method = "auto", estimator = "local-polynomial", ...options }: BandwidthOptions,
  facts: DataFacts,
  search: (request: CurveRequest) => CurveData,
): BandwidthSelection {
  const { request } = planCurve({ ...options, estimator, bandwidth: method }, facts);
  const { x, y, bandwidth, warnings } = search(request);
  return { bandwidth, method, ...(x.length > 0 && { profile: { bandwidth: x, criterion: y } }), warnings };
}
