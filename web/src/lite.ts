// The default curve alone, in a smaller download. It gives the same bits as "kernreg".
import type { Column } from "./input/columns.js";
import type { AnyRow, Data } from "./input/data.js";
import { fitCurve, fitGroups } from "./smooth/fit.js";
import { readInput } from "./smooth/input.js";
import { smoothRules } from "./smooth/rules.js";
import type {
  Curve,
  GroupOptions,
  OutputOptions,
  RowOptions,
  SmoothOptions,
  WeightOptions,
} from "./smooth/types.js";
import { lite } from "./wasm/lite.js";

export { type ErrorCode, KernregError } from "./errors.js";
export { type CurveRow, toRows } from "./smooth/to-rows.js";
export type { Curve };

export interface LiteOptions
  extends OutputOptions, WeightOptions, Pick<SmoothOptions, "adjust" | "bounds" | "season"> {
  /** The level of a pointwise interval, such as 0.95. */
  interval?: number;
}

/** The default curve through points, from columns or from row objects. */
export function smooth(x: Column, y: Column, options?: LiteOptions): Curve;
export function smooth<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, LiteOptions>): Curve;
export function smooth(...args: unknown[]): Curve {
  return fitCurve(lite, readInput(args, smoothRules));
}

/**
 * A curve for each group of rows, in order of first appearance. A group with too few usable rows gets a curve
 * with no points and the reason in `warnings`, unless that leaves no curve at all.
 */
export function smoothGroups<Row = AnyRow, Key = unknown>(
  rows: Data<Row>,
  options: GroupOptions<Row, Key, LiteOptions>,
): Map<Key, Curve> {
  return fitGroups(lite, rows, options);
}
