import type { Request, SelectionData } from "../../prebuilt/core.js";
import { TABLE } from "../../prebuilt/table.js";
import { oneOf, without } from "../input/options.js";
import { lengthOf, toRequest } from "./request.js";
import { callRules, type RuleSet } from "./rules.js";
import type { CurveOptions, EstimatorFor, Selector } from "./types.js";

type Shared =
  "kernel" | "degree" | "derivative" | "robust" | "family" | "correlation" | "xScale" | "period" | "boundary";

/** A selector, and the fit that it selects for. */
export interface BandwidthOptions extends Pick<CurveOptions, Shared> {
  /** Default "auto": AICc, allowing for serial correlation and sparse data. It never fails. */
  method?: Selector | "auto";
  /** Default "local-polynomial". */
  estimator?: EstimatorFor<"selectBandwidth">;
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

export function bandwidthRules(): RuleSet {
  return {
    ...without(callRules("selectBandwidth"), ["bandwidth", "temporal"]),
    method: oneOf(TABLE.options.bandwidth.words),
  };
}

/** `options` have passed their own rules, and `temporal` says whether x is epoch milliseconds. */
export function runSelection(
  { method = "auto", ...options }: BandwidthOptions,
  temporal: boolean,
  search: (request: Request) => SelectionData,
): BandwidthSelection {
  const { bandwidth, bandwidths, criterion, warnings } = search(
    toRequest({ ...options, bandwidth: method, period: lengthOf("period", options.period, temporal) }, false),
  );
  return {
    bandwidth,
    method,
    ...(bandwidths.length > 0 && { profile: { bandwidth: bandwidths, criterion } }),
    warnings,
  };
}
