import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { core } from "../wasm/core.js";
import { fitCurve } from "./fit.js";
import { readInput } from "./input.js";
import { estimatorRules } from "./rules.js";
import type { Curve, CurveOptions, OutputOptions, RowOptions, WeightOptions } from "./types.js";

export interface SplineOptions
  extends
    OutputOptions,
    WeightOptions,
    Pick<CurveOptions, "lambda" | "df" | "adjust" | "per" | "bounds" | "monotone" | "season" | "xScale"> {
  /** The level of a pointwise interval, such as 0.95. */
  interval?: number;
  /** 1 for the slope. Default 0, the curve itself. */
  derivative?: number;
}

export interface SplineCurve extends Curve {
  lambda: number;
  df: number;
}

/**
 * The cubic smoothing spline, with a knot at every distinct x.
 *
 * @example
 * spline(x, y, { df: 8 });
 */
export function spline(x: Column, y: Column, options?: SplineOptions): SplineCurve;
export function spline<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, SplineOptions>): SplineCurve;
export function spline(...args: unknown[]): SplineCurve {
  const input = readInput<CurveOptions>(args, estimatorRules("spline"));
  return fitCurve(core, { ...input, options: { ...input.options, estimator: "spline" } }) as SplineCurve;
}
