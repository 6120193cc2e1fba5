import type { PartiallyLinear as Held } from "../../prebuilt/multivariate.js";
import { invalidOption, show } from "../errors.js";
import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { record, without } from "../input/options.js";
import { byColumn, type Columns, type Design, type Points, readDesign, type RowFields } from "./design.js";
import { type Effect, readEffects } from "./effects.js";
import { byFeature, type Feature, Features } from "./features.js";
import { Model, type ModelSpec } from "./model.js";
import { type Names, names, type Part, readNames, withPartsInX } from "./parts.js";
import { type RegressOptions, regressRules, toSettings } from "./regress-options.js";

/** The smoothing options are those of `regress`. */
export interface PartiallyLinearOptions extends Omit<RegressOptions, "family" | "weightType" | "fallback"> {
  /** The predictors that get a coefficient. By default, those that are not `smooth`. */
  linear?: Names;
  /** The predictors of the smooth part. By default, those that are not `linear`. */
  smooth?: Names;
  /** By linear column, the `bandwidth` with which it is smoothed, where that is not the same as for y. */
  linearBandwidth?: Readonly<Record<string, RegressOptions["bandwidth"]>>;
}

function readParts({ options, data }: Design<PartiallyLinearOptions>): {
  linear: string[];
  smooth: string[];
} {
  const besides = (taken: Names = []): string[] =>
    data.names.filter((name) => ![taken].flat().includes(name));
  if (options.linear === undefined && options.smooth === undefined) {
    invalidOption("Say which predictors are linear and which are smooth.", "smooth");
  }
  const linear = readNames("linear", options.linear ?? besides(options.smooth), data.names);
  const smooth = readNames("smooth", options.smooth ?? besides(linear), data.names);
  const [shared] = linear.filter((name) => smooth.includes(name));
  const [unused] = besides([...linear, ...smooth]);
  if (shared !== undefined) invalidOption(`${show(shared)} cannot be both linear and smooth.`, "smooth");
  if (unused !== undefined) invalidOption(`${show(unused)} is neither linear nor smooth.`, "linear");
  if (linear.length === 0 || smooth.length === 0)
    invalidOption("linear and smooth each need a predictor.", linear.length === 0 ? "linear" : "smooth");
  return { linear, smooth };
}

interface PartialSpec extends ModelSpec<"PartiallyLinear"> {
  smooth: Feature[];
}

export function readPartiallyLinear(args: readonly unknown[]): PartialSpec {
  const rules = regressRules();
  const design = readDesign<PartiallyLinearOptions>(withPartsInX(args), {
    ...without(rules, ["family", "weightType", "fallback"]),
    linear: names,
    smooth: names,
    linearBandwidth: record,
  });
  const parts = readParts(design);
  const isSmooth = (name: string): boolean => parts.smooth.includes(name);
  const features = new Features(design, (name) => (isSmooth(name) ? "codes" : "factor"));
  const [linear, smooth] = [features.of(parts.linear), features.of(parts.smooth)];

  const options = { ...design.options, fallback: false };
  const predictors = smooth.map(({ predictor }) => predictor);
  const smoothing = toSettings(options, predictors);
  // Each level has an entry of its own in `linearBandwidth`.
  const expanded =
    options.linearBandwidth && new Features(design, (name) => (isSmooth(name) ? "codes" : "indicators"));
  const linearNames = expanded?.of(parts.linear).map(({ name }) => name) ?? [];
  const linearSmoothing = byColumn(
    "linearBandwidth",
    options.linearBandwidth,
    linearNames,
    rules.bandwidth,
  ).map((bandwidth, j) =>
    bandwidth
      ? toSettings({ ...options, bandwidth }, predictors, `linearBandwidth.${linearNames[j]}`)
      : smoothing,
  );
  const settings = {
    linear: features.positions(linear),
    smooth: features.positions(smooth),
    smoothing,
    linearSmoothing,
    factors: features.factors(),
    times: features.times(),
  };
  return { design, features, settings, kind: "PartiallyLinear", smooth };
}

/** Linear in some predictors, plus a smooth function of the others. */
export class PartiallyLinear extends Model<Held> {
  /** By linear column, and as "region=south" for each level against the first. */
  readonly coefficients: Record<string, number>;
  readonly standardErrors: Record<string, number>;
  /** White's standard errors, which hold when the noise variance is not constant. */
  readonly robustStandardErrors: Record<string, number>;
  /** By linear category, a row for each level. */
  readonly effects: Record<string, Effect[]>;
  /** Of the smooth part, by column. */
  readonly bandwidth: Record<string, number>;
  /** The standard deviation of the noise in a row of average weight. */
  readonly sigma: number;

  readonly #smooth: Feature[];

  /** @internal */
  constructor({ smooth, ...spec }: PartialSpec) {
    super(spec);
    const summary = this.use((held) => held.summary());
    const tables = readEffects(
      this.use((held) => held.effects()),
      this.predictors,
    );
    this.coefficients = tables.coefficients;
    this.standardErrors = tables.standardErrors;
    this.robustStandardErrors = tables.robustStandardErrors;
    this.effects = tables.effects;
    this.bandwidth = byFeature(smooth, summary.bandwidths);
    this.sigma = summary.sigma;
    this.#smooth = smooth;
  }

  /** The smooth part, intercept included: the prediction when every linear column is 0. */
  smooth(points: Points): Float64Array {
    const columns = this.read(points, this.#smooth);
    return this.use((held) => held.smooth(columns));
  }
}

/** The options of a call on rows. */
export type PartiallyLinearRowOptions<Row> = Omit<RowFields<Row>, "x"> &
  Omit<PartiallyLinearOptions, "weights" | "cluster" | "linear" | "smooth"> & {
    linear: Part<Row>;
    smooth: Part<Row>;
  };

/**
 * The partially linear model y = xᵀβ + g(z) + e.
 *
 * @example
 * const engel = partiallyLinear(homes, { y: "foodShare", linear: ["size"], smooth: ["logSpending"] });
 * engel.coefficients.size;
 */
export function partiallyLinear(X: Columns, y: Column, options: PartiallyLinearOptions): PartiallyLinear;
export function partiallyLinear<Row = AnyRow>(
  rows: Data<Row>,
  options: PartiallyLinearRowOptions<Row>,
): PartiallyLinear;
export function partiallyLinear(...args: unknown[]): PartiallyLinear {
  return new PartiallyLinear(readPartiallyLinear(args));
}
