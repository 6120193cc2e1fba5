import { invalidData, invalidOption, show } from "../errors.js";
import type { Column, Value } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import type { Duration } from "../input/duration.js";
import { isRecord, positive, record } from "../input/options.js";
import { multivariate } from "../wasm/multivariate.js";
import { anything, byColumn, type Columns, type DataOptions, readDesign, type RowOptions } from "./design.js";
import type { PredictorType } from "./predictor.js";
import { readLength } from "./regress-options.js";

export interface CoresetOptions extends DataOptions {
  /** By continuous column, the Gaussian bandwidth that the set is for. By default the rule of thumb's. */
  bandwidth?: Readonly<Record<string, number | Duration>>;
  /** A cell's side, in bandwidths. Smaller cells give more rows and less error. 0.5 by default. */
  cellWidth?: number;
}

/** A few weighted rows that stand for many. Plain data, so it survives `postMessage`. */
export interface Coreset {
  /** Each cell's mean, or its level. Dates are epoch milliseconds. */
  X: Record<string, Float64Array | string[]>;
  y: Float64Array;
  weights: Float64Array;
  /**
   * At any location, the Gaussian Nadaraya–Watson estimates from the set and from the data differ by at most
   * this, divided by the data's mean of exp(−|u|²/2) there.
   */
  bound: number;
  /** The minimum and maximum y of the data. */
  range: [number, number];
  /** These four, given as options, make another chunk's coreset fit this one. */
  bandwidth: Record<string, number>;
  cellWidth: number;
  types: Record<string, PredictorType>;
  levels: Record<string, string[]>;
  /** The rows that it stands for, and those left out because a value was missing. */
  n: number;
  dropped: number;
}

function aggregate(args: unknown[], extremes: number[] = []): Coreset {
  const { predictors, data, options } = readDesign<CoresetOptions>(args, {
    bandwidth: record,
    cellWidth: positive,
  });
  const { cellWidth = 0.5 } = options;
  const bandwidths = byColumn("bandwidth", options.bandwidth, data.names, anything).map((value, j) => {
    if (value === undefined) return undefined;
    const option = `bandwidth.${data.names[j]}`;
    if (predictors[j].type !== "continuous")
      invalidOption(`${option} is for a column of levels, which a coreset keeps apart.`, option);
    return readLength(option, value, predictors[j]);
  });
  const types = predictors.map(({ type }) => type);
  const found = multivariate.call((engine) =>
    engine.coreset(data, { types, bandwidths, cellWidth, extremes }),
  );

  const set: Coreset = {
    X: {},
    y: found.y,
    weights: found.weights,
    bound: found.bound,
    range: [found.min, found.max],
    bandwidth: {},
    cellWidth,
    types: {},
    levels: {},
    n: found.n,
    dropped: data.y.length - found.n,
  };
  predictors.forEach(({ name, type, levels }, j) => {
    set.X[name] = levels ? Array.from(found.x[j], (code) => levels[code]) : found.x[j];
    set.types[name] = type;
    const bandwidth = found.bandwidths[j];
    if (bandwidth !== undefined) set.bandwidth[name] = bandwidth;
    if (type === "ordered" && levels) set.levels[name] = levels;
  });
  return set;
}

/**
 * Reduces many rows to one for each occupied cell of a grid, for `regress` to use in their place.
 *
 * @example
 * const { X, y, weights, bandwidth } = coreset(trips, { x: ["lon", "lat"], y: "fare" });
 * const model = regress(X, y, { weights, bandwidth });
 */
export function coreset(X: Columns, y: Column, options?: CoresetOptions): Coreset;
export function coreset<Row = AnyRow>(
  rows: Data<Row>,
  options: Omit<RowOptions<Row, CoresetOptions>, "cluster">,
): Coreset;
export function coreset(...args: unknown[]): Coreset {
  return aggregate(args);
}

function checkSameCells(sets: readonly Coreset[]): void {
  const describe = (settings: unknown): string =>
    JSON.stringify(isRecord(settings) ? Object.entries(settings).sort() : settings);
  sets.forEach((set, index) => {
    if (!isRecord(set) || ![set.X, set.bandwidth, set.types].every(isRecord) || !Array.isArray(set.range)) {
      invalidData(`Item ${index} is ${show(set)}, which is not a coreset.`);
    }
    for (const key of ["types", "levels", "bandwidth", "cellWidth"] as const) {
      const [first, other] = [describe(sets[0][key]), describe(set[key])];
      if (first !== other)
        invalidOption(
          `Coresets merge only with the same ${key}: item 0 has ${first}, item ${index} ${other}.`,
          key,
        );
    }
  });
}

/** The coreset of all the rows of several, made with the same `bandwidth` and `cellWidth`. The order is free. */
export function mergeCoresets(sets: readonly Coreset[]): Coreset {
  if (!Array.isArray(sets) || sets.length === 0)
    invalidData(`Pass an array of at least one coreset, not ${show(sets)}.`);
  checkSameCells(sets);
  const join = (part: (set: Coreset) => Iterable<Value>): Value[] => sets.flatMap((set) => [...part(set)]);
  const total = (part: (set: Coreset) => number): number => sets.reduce((sum, set) => sum + part(set), 0);

  const [{ types, levels, bandwidth, cellWidth }] = sets;
  const X = Object.fromEntries(Object.keys(types).map((name) => [name, join((set) => set.X[name])]));
  const options = { types, levels, bandwidth, cellWidth, weights: join((set) => set.weights) };
  const merged = aggregate(
    [X, join((set) => set.y), options],
    sets.flatMap((set) => set.range),
  );
  return { ...merged, n: total((set) => set.n), dropped: total((set) => set.dropped) };
}
