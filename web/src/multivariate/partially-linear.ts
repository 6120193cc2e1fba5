import type { PartiallyLinear as Held } from "../../prebuilt/multivariate.js";
import { invalidOption, show } from "../errors.js";
import type { Column } from "../input/columns.js";
import { record, type Rules, without } from "../input/options.js";
import {
  byColumn,
  type Columns,
  type Design,
  type Points,
  readDesign,
  readPoints,
  type RowFields,
} from "./design.js";
import { FeatureModel } from "./feature-model.js";
import { byFeature, type Feature, Features } from "./features.js";
import { type Names, names, type Part, readNames, withPartsInX } from "./parts.js";
import { type RegressOptions, regressRules, type Settings, toSettings } from "./regress-options.js";

/** The smoothing options are those of `regress`. */
export interface PartiallyLinearOptions extends Omit<RegressOptions, "family" | "weightType"> {
  /** The predictors that get a coefficient. By default, those that are not `smooth`. */
  linear?: Names;
  /** The predictors of the smooth part. By default, those that are not `linear`. */
  smooth?: Names;
  /** By linear column, the `bandwidth` with which it is smoothed, where that is not the same as for y. */
  linearBandwidth?: Readonly<Record<string, RegressOptions["bandwidth"]>>;
}

function partialRules(): Rules<PartiallyLinearOptions> {
  const smoothing = without(regressRules(), ["family", "weightType"]);
  return {
    ...smoothing,
    linear: names,
    smooth: names,
    linearBandwidth: record,
  } as Rules<PartiallyLinearOptions>;
}

function readParts({ options, data }: Design<PartiallyLinearOptions>): {
  linear: string[];
  smooth: string[];
} {
  const besides = (taken: Names = []): string[] =>
    data.names.filter((name) => ![taken].flat().includes(name));
  if (options.linear === undefined && options.smooth === undefined) {
    invalidOption("Say which predictors are linear and which are smooth.");
  }
  const linear = readNames("linear", options.linear ?? besides(options.smooth), data.names);
  const smooth = readNames("smooth", options.smooth ?? besides(linear), data.names);
  const [shared] = linear.filter((name) => smooth.includes(name));
  const [unused] = besides([...linear, ...smooth]);
  if (shared !== undefined) invalidOption(`${show(shared)} cannot be both linear and smooth.`);
  if (unused !== undefined) invalidOption(`${show(unused)} is neither linear nor smooth.`);
  if (linear.length === 0 || smooth.length === 0) invalidOption("linear and smooth each need a predictor.");
  return { linear, smooth };
}

/** How y is smoothed, and then each linear column if any has bandwidths of its own. */
function toSmoothings(
  design: Design<PartiallyLinearOptions>,
  linear: Feature[],
  smooth: Feature[],
): Settings[] {
  const { options, data } = design;
  const settings = (bandwidth = options.bandwidth): Settings =>
    toSettings({
      options: { ...options, bandwidth },
      predictors: smooth.map(({ predictor }) => predictor),
      data: { ...data, names: smooth.map(({ name }) => name) },
    });
  if (options.linearBandwidth === undefined) return [settings()];
  const linearNames = linear.map(({ name }) => name);
  const own = byColumn("linearBandwidth", options.linearBandwidth, linearNames, regressRules().bandwidth);
  return [undefined, ...own].map((bandwidth) => settings(bandwidth));
}

/** Robinson's model: linear in some predictors, plus a smooth function of the others. */
export class PartiallyLinear extends FeatureModel<Held> {
  readonly coefficients: Record<string, number>;
  readonly standardErrors: Record<string, number>;
  /** White's standard errors, which hold when the noise variance is not constant. */
  readonly robustStandardErrors: Record<string, number>;
  /** Of the smooth part, by column. */
  readonly bandwidth: Record<string, number>;
  /** The standard deviation of the noise in a row of average weight. */
  readonly sigma: number;
  readonly warnings: string[];

  readonly #readSmooth: (points: Points) => Float64Array[];

  /** @internal */
  constructor(design: Design<PartiallyLinearOptions>) {
    const parts = readParts(design);
    const features = new Features(design, parts.smooth);
    const [linear, smooth] = [features.of(parts.linear), features.of(parts.smooth)];
    const smoothings = toSmoothings(design, linear, smooth);
    super(design, features, (engine, data) =>
      engine.partiallyLinear(data, features.positions(linear), features.positions(smooth), smoothings),
    );
    const summary = this.use((held) => held.summary());
    this.coefficients = byFeature(linear, summary.coefficients);
    this.standardErrors = byFeature(linear, summary.standardErrors);
    this.robustStandardErrors = byFeature(linear, summary.robustErrors);
    this.bandwidth = byFeature(smooth, summary.bandwidths);
    this.sigma = summary.sigma;
    this.warnings = summary.warnings;
    this.#readSmooth = pointReader(smooth, design.fields);
  }

  /** The smooth part, intercept included: the prediction when every linear column is 0. */
  smooth(points: Points): Float64Array {
    const columns = this.#readSmooth(points);
    return this.use((held) => held.smooth(columns));
  }
}

function pointReader(
  features: Feature[],
  fields: Design<object>["fields"],
): (points: Points) => Float64Array[] {
  return (points) =>
    readPoints(
      points,
      features.map(({ predictor }) => predictor),
      fields,
    );
}

/** The options of a call on rows. */
export type PartiallyLinearRowOptions<Row> = Omit<RowFields<Row>, "x"> &
  Omit<PartiallyLinearOptions, "weights" | "linear" | "smooth"> & { linear: Part<Row>; smooth: Part<Row> };

/**
 * The partially linear model y = xᵀβ + g(z) + e, by Robinson's double residuals.
 *
 * @example
 * const engel = partiallyLinear(homes, { y: "foodShare", linear: ["size"], smooth: ["logSpending"] });
 * engel.coefficients.size;
 */
export function partiallyLinear(X: Columns, y: Column, options: PartiallyLinearOptions): PartiallyLinear;
export function partiallyLinear<Row>(
  rows: Iterable<Row>,
  options: PartiallyLinearRowOptions<Row>,
): PartiallyLinear;
export function partiallyLinear(...args: unknown[]): PartiallyLinear {
  return new PartiallyLinear(readDesign(withPartsInX(args), partialRules()));
}
