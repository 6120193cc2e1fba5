import { invalidData, show } from "../errors.js";
import { isIterable } from "../input/columns.js";
import type { Curve } from "./types.js";

export interface CurveRow<Key = unknown> {
  /** A Date if x came as dates. */
  x: number | Date;
  y: number;
  lower?: number;
  upper?: number;
  se?: number;
  /** The key of its curve in a Map: a group, or the level of a quantile. */
  group?: Key;
  /** Of a quantile curve. */
  level?: number;
}

/** The places of the x that are not NaN, in increasing order of x and then of place. */
function orderOf(x: Float64Array): Uint32Array {
  const places = new Uint32Array(x.length);
  let count = 0;
  let isSorted = true;
  for (let i = 0; i < x.length; i++) {
    if (Number.isNaN(x[i])) continue;
    if (count > 0 && x[i] < x[places[count - 1]]) isSorted = false;
    places[count++] = i;
  }
  const order = places.subarray(0, count);
  return isSorted ? order : order.sort((a, b) => x[a] - x[b]);
}

function rowsOf<Key>(curve: Curve): CurveRow<Key>[] {
  if (!ArrayBuffer.isView(curve?.x))
    invalidData(`toRows takes a curve or a Map of curves, not ${show(curve)}.`);
  const { x, y, lower, upper, se, temporal, level } = curve as Curve & { level?: number };
  const order = orderOf(x);
  const rows = new Array<CurveRow<Key>>(order.length);
  for (let row = 0; row < order.length; row++) {
    const i = order[row];
    const at = temporal ? new Date(x[i]) : x[i];
    rows[row] =
      lower && upper && se
        ? { x: at, y: y[i], lower: lower[i], upper: upper[i], se: se[i] }
        : { x: at, y: y[i] };
    if (level !== undefined) rows[row].level = level;
  }
  return rows;
}

/** A curve, or each group's or level's, as row objects in order of x, for plotting libraries. */
export function toRows<Key = unknown>(curves: Curve | Map<Key, Curve>): CurveRow<Key>[] {
  if (!isIterable(curves) || !("get" in curves)) return rowsOf(curves as Curve);
  const rows: CurveRow<Key>[] = [];
  for (const [group, curve] of curves) {
    for (const row of rowsOf<Key>(curve)) {
      row.group = group;
      rows.push(row);
    }
  }
  return rows;
}
