import type { Additive as Held } from "../../prebuilt/multivariate.js";
import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { either, integer, isRecord, positive, probability, rule } from "../input/options.js";
import type { Curve } from "../smooth/types.js";
import { byColumn, type Columns, type DataOptions, readDesign, type RowOptions } from "./design.js";
import { byFeature, Features } from "./features.js";
import { Model, type ModelSpec } from "./model.js";

export interface AdditiveOptions extends DataOptions {
  /** Multiplies the bandwidths that are chosen: of every term, or by column. */
  adjust?: number | Readonly<Record<string, number | undefined>>;
  /** The level of each term's pointwise band. 0.95 by default. */
  interval?: number;
  /** The size of each term's grid. 401 by default. */
  points?: number;
  /** The backfitting cycles allowed after each choice of bandwidths. 100 by default. */
  maxIterations?: number;
}

/** One predictor's effect, with mean 0 over the rows, and its band. */
export interface Term extends Curve {
  lower: Float64Array;
  upper: Float64Array;
  se: Float64Array;
  /** Its degrees of freedom: 1 for a line. */
  df: number;
}

export function readAdditive(args: readonly unknown[]): ModelSpec<"Additive"> {
  const design = readDesign<AdditiveOptions>(args, {
    adjust: either(positive, rule("an object with one for each column", isRecord)),
    interval: probability,
    points: integer(2, 1e9),
    maxIterations: integer(1, 1e6),
  });
  const { adjust, interval: level = 0.95, points = 401, maxIterations: cycles = 100 } = design.options;
  const factors = byColumn("adjust", adjust, design.data.names, positive);
  const features = new Features(design);
  const settings = { adjust: features.list.map(({ source }) => factors[source]), level, points, cycles };
  return { design, features, settings, kind: "Additive" };
}

/** A sum of curves, one a predictor. */
export class Additive extends Model<Held> {
  /** By column. The prediction is `intercept` plus each of these. */
  readonly terms: Record<string, Term>;
  readonly intercept: number;
  /** The standard deviation of the noise in a row of average weight. */
  readonly sigma: number;
  /** False if backfitting was cut short, in which case the terms may be wrong. */
  readonly converged: boolean;
  /** The backfitting cycles in all. */
  readonly iterations: number;

  /** @internal */
  constructor(spec: ModelSpec<"Additive">) {
    super(spec);
    const { features } = spec;

    const summary = this.use((held) => held.summary());
    const labels = { estimator: "adaptive", kernel: "gaussian", degree: 5, n: this.n, dropped: this.dropped };
    const terms = summary.terms.map((term, j) => {
      return { ...term, ...labels, df: summary.dfs[j], temporal: features.list[j].predictor.temporal };
    });
    this.terms = byFeature(features.list, terms);
    this.intercept = summary.intercept;
    this.sigma = summary.sigma;
    this.converged = summary.converged;
    this.iterations = summary.cycles;
  }
}

/**
 * The additive model y = intercept + f₁(x₁) + f₂(x₂) + … + e, by backfitting the curve that `smooth` draws.
 *
 * @example
 * const model = additive(days, { x: ["sun", "wind", "heat"], y: "ozone" });
 * toRows(model.terms.wind);
 */
export function additive(X: Columns, y: Column, options?: AdditiveOptions): Additive;
export function additive<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, AdditiveOptions>): Additive;
export function additive(...args: unknown[]): Additive {
  return new Additive(readAdditive(args));
}
