import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { core } from "../wasm/core.js";
import { readInput } from "./input.js";
import { toRequest } from "./request.js";
import { callRules, columnRules, weightRules } from "./rules.js";
import type { RowOptions, SmoothOptions } from "./types.js";

export type DecomposeOptions = Pick<
  SmoothOptions,
  | "season"
  | "breaks"
  | "temporal"
  | "weights"
  | "weightType"
  | "trials"
  | "family"
  | "bounds"
  | "adjust"
  | "robust"
  | "correlation"
  | "estimator"
  | "kernel"
  | "degree"
  | "bandwidth"
  | "span"
  | "neighbors"
  | "lambda"
  | "df"
>;

/** Each array has one value an input row, and together they add up to y. A row that was left out has NaN. */
export interface Decomposition {
  trend: Float64Array;
  /** Shortest first. */
  seasons: { period: number; y: Float64Array }[];
  remainder: Float64Array;
}

/**
 * Splits a series into its trend, its seasons and the rest. x may be uneven and have gaps.
 *
 * @example
 * decompose(dates, load, { season: ["day", "week"] });
 */
export function decompose(x: Column, y: Column, options?: DecomposeOptions): Decomposition;
export function decompose<Row = AnyRow>(
  rows: Data<Row>,
  options: RowOptions<Row, DecomposeOptions>,
): Decomposition;
export function decompose(...args: unknown[]): Decomposition {
  const rules = { ...callRules("decompose"), ...weightRules, trials: columnRules.trials };
  const { data, options, temporal } = readInput<DecomposeOptions>(args, rules);
  const request = toRequest({ ...options, season: options.season ?? "auto" }, temporal);
  const [trend, remainder, periods, ...seasons] = core.call((module) => module.decompose(data, request));
  return { trend, seasons: seasons.map((y, k) => ({ period: periods[k], y })), remainder };
}
