import type { Additive as Held } from "../../prebuilt/multivariate.js";
import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import {
  column,
  either,
  flag,
  integer,
  isRecord,
  oneOf,
  positive,
  probability,
  rule,
} from "../input/options.js";
import type { Curve } from "../smooth/types.js";
import {
  byColumn,
  type Columns,
  type ModelDataOptions,
  type Points,
  readDesign,
  type RowFields,
} from "./design.js";
import { type Effect, readEffects } from "./effects.js";
import { byFeature, Features } from "./features.js";
import { type Band, type IntervalOptions, readInterval, toBand } from "./interval.js";
import { Model, type ModelSpec } from "./model.js";
import { type Names, names, type Part, readNames, withPartsInX } from "./parts.js";
import { FAMILIES } from "./regress-options.js";

export interface AdditiveOptions extends ModelDataOptions {
  /** Predictors that get a line and a coefficient, in place of a curve. */
  linear?: Names;
  /** For proportions or counts. Terms are then on the scale of the logit or the log. `"gaussian"` by default. */
  family?: (typeof FAMILIES)[number];
  /** Whether to draw the terms towards the linear fit. True by default. */
  fallback?: boolean;
  /** Multiplies the bandwidths that are chosen: of every term, or by column. */
  adjust?: number | Readonly<Record<string, number | undefined>>;
  /** The level of each term's pointwise band. 0.95 by default. */
  interval?: number;
  /** The size of each term's grid. 401 by default. */
  points?: number;
  /** The backfitting cycles allowed after each choice of bandwidths. 100 by default. */
  maxIterations?: number;
}

/** The options of a call on rows. */
export type AdditiveRowOptions<Row> = RowFields<Row> &
  Omit<AdditiveOptions, "weights" | "cluster" | "linear"> & { linear?: Part<Row> };

/** One predictor's effect, with mean 0 over the rows, and its band. */
export interface Term extends Curve {
  lower: Float64Array;
  upper: Float64Array;
  se: Float64Array;
  /** Its degrees of freedom: 1 for a line. */
  df: number;
}

export function readAdditive(args: readonly unknown[]): ModelSpec<"Additive"> {
  const design = readDesign<AdditiveOptions>(withPartsInX(args), {
    linear: names,
    family: oneOf(FAMILIES),
    fallback: flag,
    cluster: column,
    adjust: either(positive, rule("an object with one for each column", isRecord)),
    interval: probability,
    points: integer(2, 1e9),
    maxIterations: integer(1, 1e6),
  });
  const { adjust, interval: level = 0.95, points = 401, maxIterations: cycles = 100 } = design.options;
  const { linear = [], family = "gaussian", fallback = true } = design.options;
  const features = new Features(design, () => "factor");
  const settings = {
    adjust: byColumn("adjust", adjust, design.data.names, positive),
    level,
    points,
    cycles,
    linear: features.positions(features.of(readNames("linear", linear, design.data.names))),
    factors: features.factors(),
    times: features.times(),
    family,
    fallback,
  };
  return { design, features, settings, kind: "Additive" };
}

/** A sum of curves, lines and the effects of categories. */
export class Additive extends Model<Held> {
  /** By column of numbers. The prediction, or its link, is `intercept` plus each of these and of `effects`. */
  readonly terms: Record<string, Term>;
  /** By category, a row for each level. */
  readonly effects: Record<string, Effect[]>;
  /** By `linear` column, and as "region=south" for each level against the first. */
  readonly coefficients: Record<string, number>;
  readonly standardErrors: Record<string, number>;
  readonly intercept: number;
  /** The standard deviation of the noise in a row of average weight. With a family, the root of the dispersion. */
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
      if (spec.settings.factors.includes(j)) return undefined;
      return { ...term, ...labels, df: summary.dfs[j], temporal: features.list[j].predictor.temporal };
    });
    this.terms = byFeature(features.list, terms);
    const tables = readEffects(
      this.use((held) => held.effects()),
      this.predictors,
    );
    this.effects = tables.effects;
    this.coefficients = tables.coefficients;
    this.standardErrors = tables.standardErrors;
    this.intercept = summary.intercept;
    this.sigma = summary.sigma;
    this.converged = summary.converged;
    this.iterations = summary.cycles;
  }

  /** The estimate at each location, with an interval for the true mean there, or for a new row. */
  interval(points: Points, options?: number | Omit<IntervalOptions, "bias">): Band {
    const { level, kind } = readInterval(options);
    const columns = this.read(points);
    return toBand(this.use((held) => held.interval(columns, level, kind === "prediction")));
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
export function additive<Row = AnyRow>(rows: Data<Row>, options: AdditiveRowOptions<Row>): Additive;
export function additive(...args: unknown[]): Additive {
  return new Additive(readAdditive(args));
}
