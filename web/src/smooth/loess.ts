import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { core } from "../wasm/core.js";
import { fitCurve } from "./fit.js";
import { readInput } from "./input.js";
import { estimatorRules } from "./rules.js";
import type { Curve, CurveOptions, OutputOptions, RowOptions, WeightOptions } from "./types.js";

export interface LowessOptions extends OutputOptions, Pick<CurveOptions, "delta" | "xScale"> {
  /** The share of the rows in each window. Default 2/3. */
  span?: number;
  /** The number of bisquare reweightings. Default 3. */
  robust?: boolean | number;
}

export interface LoessOptions
  extends
    OutputOptions,
    WeightOptions,
    Pick<
      CurveOptions,
      "adjust" | "bounds" | "monotone" | "period" | "season" | "xScale" | "interval" | "correlation"
    > {
  /** The share of the rows in each window. Default 0.75. */
  span?: number;
  /** 0 to 2. Default 2. */
  degree?: number;
  /** Bisquare reweightings: `true` for 3, R's `family = "symmetric"`. Default none. */
  robust?: boolean | number;
}

/** One value a row, unless the options ask for a grid or other locations. */
function fitAtRows(estimator: "lowess" | "loess", args: unknown[]): Curve {
  const input = readInput<CurveOptions>(args, estimatorRules(estimator));
  const { points, at = points === undefined ? "data" : undefined } = input.options;
  return fitCurve(core, { ...input, options: { ...input.options, estimator, at } });
}

/** R's `lowess`, but with every row fitted unless `delta` is given. One value a row, in input order. */
export function lowess(x: Column, y: Column, options?: LowessOptions): Curve;
export function lowess<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, LowessOptions>): Curve;
export function lowess(...args: unknown[]): Curve {
  return fitAtRows("lowess", args);
}

/** R's `loess(surface = "direct")`. One value a row, in input order. */
export function loess(x: Column, y: Column, options?: LoessOptions): Curve;
export function loess<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, LoessOptions>): Curve;
export function loess(...args: unknown[]): Curve {
  return fitAtRows("loess", args);
}
