import { invalidOption } from "../errors.js";
import type { Column } from "../input/columns.js";
import { integer, isRecord, nonNegative, type Rules } from "../input/options.js";
import { ENGINE_ESTIMATORS } from "./choices.js";
import { readInput } from "./input.js";
import { planCurve } from "./request.js";
import { curveRules, outputRules, weightRules } from "./rules.js";
import { runPlan } from "./smooth.js";
import type { Curve, CurveOptions, OutputOptions, RowOptions, WeightOptions } from "./types.js";

export interface LowessOptions extends OutputOptions {
  /** The share of the rows in each window. Default 2/3. */
  span?: number;
  /** The number of bisquare reweightings. Default 3. */
  robust?: boolean | number;
  /** Rows within this distance of the last fit are interpolated. Default 0: none are. */
  delta?: number;
}

export interface LoessOptions
  extends OutputOptions, WeightOptions, Pick<CurveOptions, "interval" | "correlation"> {
  /** The share of the rows in each window. Default 0.75. */
  span?: number;
  /** 0 to 2. Default 2. */
  degree?: number;
  /** Bisquare reweightings: `true` for 3, R's `family = "symmetric"`. Default none. */
  robust?: boolean | number;
}

function lowessRules(): Rules<LowessOptions> {
  const { span, robust } = curveRules;
  return { ...outputRules, span, robust, delta: nonNegative };
}

function loessRules(): Rules<LoessOptions> {
  const { span, robust, interval, correlation } = curveRules;
  return { ...outputRules, ...weightRules, span, robust, interval, correlation, degree: integer(0, 2) };
}

/** One value a row, unless the options ask for a grid or other locations. */
function atRows(options: OutputOptions): Pick<OutputOptions, "at"> {
  return { at: options.at ?? (options.points === undefined ? "data" : undefined) };
}

/** R's `lowess`, but with every row fitted unless `delta` is given. One value a row, in input order. */
export function lowess(x: Column, y: Column, options?: LowessOptions): Curve;
export function lowess<Row>(rows: Iterable<Row>, options: RowOptions<Row, LowessOptions>): Curve;
export function lowess(...args: unknown[]): Curve {
  if (args.some((given) => isRecord(given) && given.weights !== undefined)) {
    invalidOption(
      "lowess takes no weights. Use loess, which does: degree: 1, robust: true and span: 2 / 3 come close.",
    );
  }
  const input = readInput<LowessOptions>(args, lowessRules());
  const { span = 2 / 3, robust = 3, delta = 0, ...output } = input.options;
  const { request, labels } = planCurve({ ...output, ...atRows(output), span, robust }, input);
  const estimator = ENGINE_ESTIMATORS.indexOf("lowess");
  return runPlan(input.data, {
    request: { ...request, estimator, delta },
    labels: { ...labels, estimator: "lowess" },
  });
}

/** R's `loess(surface = "direct")`. One value a row, in input order. */
export function loess(x: Column, y: Column, options?: LoessOptions): Curve;
export function loess<Row>(rows: Iterable<Row>, options: RowOptions<Row, LoessOptions>): Curve;
export function loess(...args: unknown[]): Curve {
  const input = readInput<LoessOptions>(args, loessRules());
  const { span = 0.75, degree = 2, ...rest } = input.options;
  const { request, labels } = planCurve({ ...rest, ...atRows(rest), span, degree }, input);
  return runPlan(input.data, { request, labels: { ...labels, estimator: "loess" } });
}
