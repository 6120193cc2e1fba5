import type { CurveData, Request } from "../../prebuilt/core.js";
import { invalidOption, show } from "../errors.js";
import { type Column, isIterable, toList } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import type { Duration } from "../input/duration.js";
import { rule } from "../input/options.js";
import { core } from "../wasm/core.js";
import { readInput } from "./input.js";
import { toCurve, toRequest } from "./request.js";
import { type RuleSet, smoothRules } from "./rules.js";
import type {
  Curve,
  CurveOptions,
  IntervalOptions,
  OutputOptions,
  RowOptions,
  WeightOptions,
} from "./types.js";

export interface QuantileCurveOptions
  extends OutputOptions, Pick<CurveOptions, "adjust" | "bounds" | "xScale" | "period"> {
  /** Each between 0 and 1. Default 0.1, 0.5 and 0.9. */
  levels?: Iterable<number>;
  /**
   * The standard deviation of the window of a local line, in units of x or as a duration. With "auto", the
   * default, each level has its own smoothness, which varies along x.
   */
  bandwidth?: number | "auto" | Duration;
  /** For each true quantile curve: a level such as 0.95, or more detail. */
  interval?: number | (Pick<IntervalOptions, "level" | "bias"> & { kind?: "pointwise" | "simultaneous" });
}

export type QuantileOptions = QuantileCurveOptions & WeightOptions;

export interface QuantileCurve extends Curve {
  /** The share of the rows that lie below the curve. */
  level: number;
  df: number;
}

const DEFAULT_LEVELS = [0.1, 0.5, 0.9];

/** The other options of `smooth` pass, so that the engine can refuse each by its name. */
export function withLevels(rules: RuleSet): RuleSet {
  return { ...rules, levels: rule("a list of numbers between 0 and 1", isIterable) };
}

/** `options` have passed their rules, and `fit` calls the engine. */
export function fitQuantiles(
  { levels = DEFAULT_LEVELS, ...options }: QuantileCurveOptions,
  temporal: boolean,
  fit: (levels: Float64Array, request: Request) => CurveData[],
): Map<number, QuantileCurve> {
  const list = Array.from(toList("levels", levels));
  for (const level of list) {
    if (typeof level !== "number") invalidOption(`levels must hold numbers, not ${show(level)}.`, "levels");
  }
  const results = fit(Float64Array.from(list), toRequest(options, temporal));
  return new Map(
    list.map((level, k) => [level, { ...toCurve(results[k], temporal), level } as QuantileCurve]),
  );
}

/**
 * Curves below which given shares of the rows lie, by level. They have the same x, and never cross.
 *
 * @example
 * quantiles(requests, { x: "time", y: "latency", levels: [0.5, 0.95, 0.99] }).get(0.95);
 */
export function quantiles(x: Column, y: Column, options?: QuantileOptions): Map<number, QuantileCurve>;
export function quantiles<Row = AnyRow>(
  rows: Data<Row>,
  options: RowOptions<Row, QuantileOptions>,
): Map<number, QuantileCurve>;
export function quantiles(...args: unknown[]): Map<number, QuantileCurve> {
  const { data, options, temporal } = readInput<QuantileCurveOptions>(args, withLevels(smoothRules));
  return fitQuantiles(options, temporal, (levels, request) =>
    core.call((engine) => engine.quantiles(data, levels, request)),
  );
}
