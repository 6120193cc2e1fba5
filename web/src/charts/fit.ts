// What the marks for chart libraries share.
import { KernregError } from "../errors.js";
import { COLUMN_OPTIONS } from "../input/rows.js";
import { smoothGroups } from "../smooth/smooth.js";
import type { Curve, CurveOptions, WeightOptions } from "../smooth/types.js";

/** The options of `smooth` that are columns beside x and y. */
export const COLUMNS = ["weights", ...COLUMN_OPTIONS];

/** The options of `smooth`, with its columns given in a chart library's own way. */
export type MarkFitOptions<Field> = CurveOptions &
  Pick<WeightOptions, "weightType"> &
  Partial<Record<"weights" | "trials" | "cluster" | "effects", Field>>;

/** x, y, `by` and any of `COLUMNS`. */
export type Columns = Record<string, ArrayLike<unknown> & Iterable<unknown>>;

/**
 * A curve for each value of `by`. Too few rows, as in a live chart that has just begun, give no curve and no error.
 * A chart has no place for warnings, so they go to the console.
 */
export function fitColumns<Key>(columns: Columns, options: object): Map<Key, Curve> {
  if (columns.x.length === 0) return new Map();
  const fields = Object.fromEntries(Object.keys(columns).map((name) => [name, name]));
  try {
    const curves = smoothGroups<unknown, Key>(columns, { ...options, ...fields, x: "x", y: "y", by: "by" });
    const warnings = [...curves.values()].flatMap((curve) => curve.warnings);
    for (const warning of new Set(warnings)) console.warn(`kernreg: ${warning}`);
    return curves;
  } catch (error) {
    const isTooFew =
      error instanceof KernregError && error.code === "invalid-data" && error.row === undefined;
    if (!isTooFew || Object.values(columns).some(({ length }) => length !== columns.x.length)) throw error;
    console.warn(`kernreg: ${error.message}`);
    return new Map();
  }
}

/** The stretches of a curve that have values, as lists of indices in order of x. */
export function runsOf({ x }: Curve, ...columns: Float64Array[]): number[][] {
  const runs: number[][] = [[]];
  for (const i of [...x.keys()].filter((each) => !Number.isNaN(x[each])).sort((a, b) => x[a] - x[b])) {
    if (columns.every((column) => Number.isFinite(column[i]))) runs[runs.length - 1].push(i);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

/** The edge of each stretch of a curve's band: out along the top, and back along the bottom. */
export function bandOutlines(curve: Curve): [x: number, y: number][][] {
  const { x, lower, upper } = curve;
  if (!lower || !upper) return [];
  const along = (run: number[], y: Float64Array): [number, number][] => run.map((i) => [x[i], y[i]]);
  return runsOf(curve, lower, upper).map((run) => [...along(run, upper), ...along(run, lower).reverse()]);
}
