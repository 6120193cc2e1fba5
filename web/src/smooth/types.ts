import type { TABLE } from "../../prebuilt/table.js";
import type { Column, Value } from "../input/columns.js";
import type { Duration } from "../input/duration.js";
import type { KernelName } from "../input/kernel-names.js";
import type { Field } from "../input/rows.js";

type WordOf<Option extends keyof typeof TABLE.options> = (typeof TABLE.options)[Option]["words"][number];

export type Estimator = WordOf<"estimator">;
export type Selector = Exclude<WordOf<"bandwidth">, "auto">;

/** The estimators that a call takes. */
export type EstimatorFor<Call> = {
  [Name in Estimator]: Call extends (typeof TABLE.estimators)[Name]["calls"][number] ? Name : never;
}[Estimator];

/** Null leaves that side open. */
export type Bounds = [low: number | null, high: number | null];

export interface IntervalOptions {
  /** Default 0.95. */
  level?: number;
  /** For the curve at each x (the default), for all of it at once, or for a new observation. */
  kind?: WordOf<"interval.kind">;
  /** Default "analytic". */
  method?: WordOf<"interval.method">;
  /** Default "correct": the interval is for the true curve, smoothing bias included. */
  bias?: WordOf<"interval.bias">;
  /** For the bootstrap. The same seed gives the same interval. */
  seed?: number;
}

/** Where the curve is evaluated. */
export interface OutputOptions {
  /** The size of the even grid from least to greatest x. By default there are 401 points, and more where needed. */
  points?: number;
  /** Locations, answered in the order given; or "data", for one value an input row. */
  at?: Column | "data";
  /** Whether numeric x is epoch milliseconds. Default: whether x came as dates. */
  temporal?: boolean;
}

/** How a curve is fitted. With none of these, it is the adaptive default. */
export interface CurveOptions extends OutputOptions {
  /** Default "adaptive", or "local-polynomial" once an option asks for a textbook fit. */
  estimator?: Estimator;
  /** A name, or a function of u. Default "gaussian", or "tricube" with `span` or `neighbors`. */
  kernel?: KernelName | ((u: number) => number);
  /** 0 to 3. Default 1, or `derivative + 1`. */
  degree?: number;
  /**
   * In units of x: a Gaussian's standard deviation or a compact kernel's half-width. Or a duration
   * such as "30 days", a selector's name, or "auto" (the default).
   */
  bandwidth?: number | "auto" | Selector | Duration;
  /** The share of the rows in each window, as in LOESS. With `bandwidth` too, the wider of the two. */
  span?: number;
  /** The number of rows in each window. */
  neighbors?: number;
  /** For a spline: the λ of Σ w (y − f)² + λ ∫ f″², with x and the weights as given. 0 interpolates. */
  lambda?: number;
  /** For a spline: degrees of freedom, from 2 (a line) to the number of distinct x. With neither, GCV chooses. */
  df?: number;
  /** Multiplies whatever bandwidth results. Default 1. */
  adjust?: number;
  /** Which derivative to estimate. Default 0, the curve itself. */
  derivative?: number;
  /** With dates as x, derivatives are per this duration. Default "day". */
  per?: Duration;
  /** Reweights to resist outliers: `true` for 3 passes, or their number. */
  robust?: boolean | number;
  /** For proportions or counts. The curve is on the scale of y. Default "gaussian". */
  family?: WordOf<"family">;
  /**
   * The curve and its intervals stay within these. "auto" finds a floor of 0 for y that is never negative, and
   * any floor or ceiling at which y piles up. Default "auto" for the default curve, and otherwise "none".
   */
  bounds?: Readonly<Bounds> | WordOf<"bounds">;
  /**
   * The periods of cycles to take out, in units of x or as durations such as "week". The curve is then the trend.
   * "auto" finds a regular cycle that hides a trend. Default "auto" for the default curve, and otherwise "none".
   */
  season?: number | Duration | readonly (number | Duration)[] | WordOf<"season">;
  /**
   * Whether the value and band at each x rest only on the rows at or before it, so that later rows never change
   * them. The curve is then at each distinct x, unless `points` or `at` says otherwise. Default false.
   */
  causal?: boolean;
  /** The x at which the curve may jump, or "auto" to find them. A row at a break belongs to its right. */
  breaks?: Column | WordOf<"breaks">;
  /** The curve and its band never turn back, and stay smooth. */
  monotone?: WordOf<"monotone">;
  /** A level such as 0.95, or more detail. Adds `lower`, `upper` and `se` to the curve. */
  interval?: number | IntervalOptions;
  /** Whether automatic bandwidths and intervals allow for serially correlated noise. Default "auto". */
  correlation?: WordOf<"correlation">;
  /** "log": fit along log x, on a grid that is even in it. The bandwidth is then in natural logarithms. */
  xScale?: WordOf<"xScale">;
  /** x wraps round after this much, as the hour of the day does: a number, or a duration such as "day". */
  period?: number | Duration;
  /** For Priestley–Chao and Gasser–Müller: whether to correct the ends. Default "correct". */
  boundary?: WordOf<"boundary">;
  /** For LOWESS: rows within this distance of the last fit are interpolated. Default 0: none are. */
  delta?: number;
  /** Default "exact". "binned" is approximate; "direct" sums row by row. */
  algorithm?: WordOf<"algorithm">;
  /** For "binned". Default: 32 to a bandwidth. */
  bins?: number;
}

export interface WeightOptions {
  /** Multiplies the kernel weights. */
  weights?: Column;
  /** "relative" (the default): the weights' scale changes nothing. "frequency": each counts as that many rows. */
  weightType?: "relative" | "frequency";
}

/** The columns beside x and y. */
export interface ColumnOptions extends WeightOptions {
  /** y counts successes out of so many. The curve is their probability. */
  trials?: Column;
  /** Labels, such as the subject. Rows with one label may share noise of any form. */
  cluster?: Iterable<unknown>;
  /** Labels, such as the pollster. Each gets a level of its own, and the curve is that of the average label. */
  effects?: Iterable<unknown>;
}

export type SmoothOptions = CurveOptions & ColumnOptions;

type ColumnName = Exclude<keyof ColumnOptions, "weightType">;

/** The options of a call on row objects, in which field names or accessors stand for the columns. */
export type RowOptions<Row, Options> = Omit<Options, ColumnName> & { x: Field<Row>; y: Field<Row> } & {
  [Name in ColumnName & keyof Options]?:
    Options[Name] | Field<Row, Name extends "weights" | "trials" ? Value : unknown>;
};

export type GroupOptions<Row, Key = unknown, Options = SmoothOptions> = RowOptions<Row, Options> & {
  /** The field that names each row's group. */
  by: Field<Row, Key>;
};

/** A season's average shape, over the first cycle of the rows. y is what it adds to the trend. */
export interface Season {
  period: number;
  x: Float64Array;
  y: Float64Array;
}

/** How far the `n` rows of one label lie above the curve. */
export interface Effect {
  label: unknown;
  effect: number;
  se: number;
  n: number;
}

/** The curve just right of a break, less the curve just left of it. What is not known is NaN. */
export interface Jump {
  x: number;
  size: number;
  se: number;
  /** For the true jump, at the level of `interval` or else 0.95. It allows for bias, so it is not centred on `size`. */
  lower: number;
  upper: number;
}

/** A plain object whose arrays the caller owns. A gap in the curve is NaN. */
export interface Curve {
  x: Float64Array;
  y: Float64Array;
  lower?: Float64Array;
  upper?: Float64Array;
  se?: Float64Array;
  /** In units of x; the median where it varies. */
  bandwidth: number;
  /** At each x, where it varies. */
  bandwidths?: Float64Array;
  /** A spline's penalty. */
  lambda?: number;
  /** The degrees of freedom of a spline or the default curve. */
  df?: number;
  /** Of the default curve: a row's standard deviation at each x, and the serial correlation that was allowed for. */
  noise?: { sd: Float64Array; correlation: number };
  /** Those that were applied, if any. */
  bounds?: Bounds;
  /** Those that were taken out, if any, shortest first. */
  seasons?: Season[];
  /** With `effects`, in order of first appearance. */
  effects?: Effect[];
  /** With `breaks`: one for each, in order of x. */
  jumps?: Jump[];
  estimator: string;
  kernel: string;
  degree: number;
  /** The rows used. */
  n: number;
  /** The rows left out for a missing value. */
  dropped: number;
  /** Whether x is epoch milliseconds. */
  temporal: boolean;
  warnings: string[];
}
