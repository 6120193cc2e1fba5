import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { core } from "../wasm/core.js";
import { fitCurve, fitGroups } from "./fit.js";
import { readInput } from "./input.js";
import { smoothRules } from "./rules.js";
import type { Curve, GroupOptions, RowOptions, SmoothOptions } from "./types.js";

/**
 * A smooth curve through points, from columns or from row objects.
 *
 * @example
 * smooth(x, y, { kernel: "epanechnikov", bandwidth: 2 });
 * smooth(polls, { x: "date", y: "approval", interval: 0.95 });
 */
export function smooth(x: Column, y: Column, options?: SmoothOptions): Curve;
export function smooth<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, SmoothOptions>): Curve;
export function smooth(...args: unknown[]): Curve {
  return fitCurve(core, readInput(args, smoothRules));
}

/**
 * A curve for each group of rows, in order of first appearance. A group with too few usable rows gets a curve
 * with no points and the reason in `warnings`, unless that leaves no curve at all.
 */
export function smoothGroups<Row = AnyRow, Key = unknown>(
  rows: Data<Row>,
  options: GroupOptions<Row, Key>,
): Map<Key, Curve> {
  return fitGroups(core, rows, options);
}
