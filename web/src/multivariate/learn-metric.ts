import type { LearnedMetric as Held } from "../../prebuilt/multivariate.js";
import { invalidOption, show } from "../errors.js";
import type { Column } from "../input/columns.js";
import { column, integer, oneOf, type Rules } from "../input/options.js";
import {
  type Columns,
  type Design,
  type Points,
  readDesign,
  type RowFields,
  type TypeOptions,
  typeRules,
} from "./design.js";
import { FeatureModel } from "./feature-model.js";
import { byFeature, Features, type Warp } from "./features.js";

// In the order of the engine's enumeration.
const FORMS = ["auto", "scalar", "diagonal", "full", "low-rank"] as const;

export interface MetricOptions extends TypeOptions {
  /** `"auto"`, the default, takes a richer form only if it does better on held-out rows. */
  form?: Exclude<(typeof FORMS)[number], "low-rank">;
  /** Maps the predictors to this many dimensions. */
  rank?: number;
  weights?: Column;
}

function metricRules(): Rules<MetricOptions> {
  return { ...typeRules, form: oneOf(FORMS.slice(0, -1)), rank: integer(1, 1e6), weights: column };
}

/** Kernel regression with weights exp(−|A(x − x₀)|²), where A was learnt from the data. */
export class LearnedMetric extends FeatureModel<Held> {
  /** The rows of A, in the predictors' own units. Unless A is diagonal, those that matter most come first. */
  readonly matrix: number[][];
  /** What each column of A multiplies: a predictor, or an indicator such as "region=north". */
  readonly columns: string[];
  /** For each column whose long tail is drawn in before A multiplies it. */
  readonly warps: Record<string, Warp>;
  readonly form: Exclude<(typeof FORMS)[number], "auto">;
  readonly warnings: string[];

  /** @internal */
  constructor(design: Design<MetricOptions>) {
    const { form = "auto", rank } = design.options;
    if (rank !== undefined && form !== "auto" && form !== "full") {
      invalidOption(`rank: ${rank} contradicts form: ${show(form)}.`);
    }
    const features = new Features(design);
    super(design, features, (engine, data) =>
      engine.learnMetric(data, FORMS.indexOf(rank ? "low-rank" : form), rank ?? 0),
    );
    const summary = this.use((held) => held.summary());
    this.matrix = summary.matrix.map((row) => [...row]);
    this.columns = features.list.map(({ name }) => name);
    this.warps = byFeature(features.list, summary.warps);
    this.form = FORMS[summary.form] as LearnedMetric["form"];
    this.warnings = summary.warnings;
  }

  /** A(x − median) at each location, as a column for each row of A. Plain distance there is the learnt one. */
  transform(points: Points): Float64Array[] {
    const columns = this.read(points);
    return this.use((held) => held.transform(columns));
  }
}

/**
 * Metric learning for kernel regression: finds the directions that matter, and smooths along those.
 *
 * @example
 * const model = learnMetric(parts, { x: ["load", "heat", "speed"], y: "wear", rank: 2 });
 * const [across, up] = model.transform(parts);
 */
export function learnMetric(X: Columns, y: Column, options?: MetricOptions): LearnedMetric;
export function learnMetric<Row>(
  rows: Iterable<Row>,
  options: RowFields<Row> & Omit<MetricOptions, "weights">,
): LearnedMetric;
export function learnMetric(...args: unknown[]): LearnedMetric {
  return new LearnedMetric(readDesign(args, metricRules()));
}
