import { invalidOption } from "../errors.js";
import type { Column } from "../input/columns.js";
import { integer, nonNegative, numberWhere, probability, type Rules } from "../input/options.js";
import { wholeCore } from "../wasm/whole-core.js";
import { readInput } from "./input.js";
import { planCurve, toCurve } from "./request.js";
import { curveRules, outputRules, weightRules } from "./rules.js";
import type { Curve, CurveOptions, OutputOptions, RowOptions, WeightOptions } from "./types.js";

export interface SplineOptions extends OutputOptions, WeightOptions, Pick<CurveOptions, "adjust" | "per"> {
  /** The λ of Σ w (y − f)² + λ ∫ f″², with x and the weights as given. 0 interpolates. */
  lambda?: number;
  /** Degrees of freedom, from 2 (a line) to the number of distinct x. With neither option, GCV chooses. */
  df?: number;
  /** The level of a pointwise interval, such as 0.95. */
  interval?: number;
  /** 1 for the slope. Default 0, the curve itself. */
  derivative?: number;
}

export interface SplineCurve extends Curve {
  lambda: number;
  df: number;
}

function splineRules(): Rules<SplineOptions> {
  const df = numberWhere("a number of at least 2", (value) => value >= 2);
  const { adjust, per } = curveRules;
  const own = { lambda: nonNegative, df, interval: probability, derivative: integer(0, 1) };
  return { ...outputRules, ...weightRules, ...own, adjust, per };
}

/**
 * The cubic smoothing spline, with a knot at every distinct x.
 *
 * @example
 * spline(x, y, { df: 8 });
 */
export function spline(x: Column, y: Column, options?: SplineOptions): SplineCurve;
export function spline<Row>(rows: Iterable<Row>, options: RowOptions<Row, SplineOptions>): SplineCurve;
export function spline(...args: unknown[]): SplineCurve {
  const input = readInput<SplineOptions>(args, splineRules());
  const { lambda, df, ...output } = input.options;
  if (lambda !== undefined && df !== undefined) {
    invalidOption(`lambda: ${lambda} and df: ${df} both set the smoothing. Give one of them.`);
  }
  const { request, labels } = planCurve(output, input);
  const penalty = Float64Array.of(lambda ?? NaN, df ?? NaN);
  const result = wholeCore.call((engine) => engine.spline(input.data, request, penalty));
  const curve = toCurve(result, { ...labels, estimator: "spline", kernel: "spline", degree: 3 });
  return { ...curve, lambda: penalty[0], df: penalty[1] };
}
