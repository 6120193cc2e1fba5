import { invalidData, show } from "../errors.js";
import type { Curve } from "./types.js";

export interface CurveRow<Key = unknown> {
  /** A Date if x came as dates. */
  x: number | Date;
  y: number;
  lower?: number;
  upper?: number;
  se?: number;
  group?: Key;
}

function rowsOf(curve: Curve): CurveRow[] {
  if (!ArrayBuffer.isView(curve?.x))
    invalidData(`toRows takes a curve or a Map of curves, not ${show(curve)}.`);
  const { x, y, lower, upper, se, temporal } = curve;
  const order = Array.from(x.keys()).filter((i) => !Number.isNaN(x[i]));
  order.sort((a, b) => x[a] - x[b]);
  return order.map((i) => ({
    x: temporal ? new Date(x[i]) : x[i],
    y: y[i],
    ...(lower && upper && se && { lower: lower[i], upper: upper[i], se: se[i] }),
  }));
}

/** A curve, or each group's, as row objects in order of x, for plotting libraries. */
export function toRows<Key = unknown>(curves: Curve | Map<Key, Curve>): CurveRow<Key>[] {
  if (!(curves instanceof Map)) return rowsOf(curves) as CurveRow<Key>[];
  return [...curves].flatMap(([group, curve]) => rowsOf(curve).map((row) => ({ ...row, group })));
}
