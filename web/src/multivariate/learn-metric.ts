import type { LearnedMetric as Held } from "../../prebuilt/multivariate.js";
import { invalidOption, show } from "../errors.js";
import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { column, flag, integer, oneOf } from "../input/options.js";
import { type Columns, type ModelDataOptions, type Points, readDesign, type RowOptions } from "./design.js";
import { byFeature, Features, type Warp } from "./features.js";
import { Model, type ModelSpec } from "./model.js";

const FORMS = ["auto", "scalar", "diagonal", "full"] as const;

export interface MetricOptions extends ModelDataOptions {
  /** `"auto"`, the default, takes a richer form only if it does better on held-out rows. */
  form?: (typeof FORMS)[number];
  /** Maps the predictors to this many dimensions. */
  rank?: number;
  /**
   * Whether the kernel may smooth what a plane leaves, and estimates are drawn towards the linear fit. True
   * by default, unless `form` or `rank` asks for a metric of y itself.
   */
  fallback?: boolean;
}

export function readLearnMetric(args: readonly unknown[]): ModelSpec<"LearnedMetric"> {
  const design = readDesign<MetricOptions>(args, {
    form: oneOf(FORMS),
    rank: integer(1, 1e6),
    fallback: flag,
    cluster: column,
  });
  const { form = "auto", rank, fallback = form === "auto" && rank === undefined } = design.options;
  if (rank !== undefined && form !== "auto" && form !== "full") {
    invalidOption(`rank: ${rank} contradicts form: ${show(form)}.`, "rank");
  }
  const settings = { form: rank === undefined ? form : "low-rank", rank, fallback };
  return { design, features: new Features(design), settings, kind: "LearnedMetric" };
}

/** Kernel regression with weights exp(−|A(x − x₀)|²), where A was learnt from the data. */
export class LearnedMetric extends Model<Held> {
  /** The rows of A, in the predictors' own units. Unless A is diagonal, those that matter most come first. */
  readonly matrix: number[][];
  /** What each column of A multiplies: a predictor, or an indicator such as "region=north". */
  readonly columns: string[];
  /** For each column whose long tail is drawn in before A multiplies it. */
  readonly warps: Record<string, Warp>;
  readonly form: "scalar" | "diagonal" | "full" | "low-rank";
  /** Whether A is for what a plane leaves of y, and so ignores directions in which y is straight. */
  readonly hasPlane: boolean;

  /** @internal */
  constructor(spec: ModelSpec<"LearnedMetric">) {
    super(spec);
    const { features } = spec;
    const summary = this.use((held) => held.summary());
    this.matrix = summary.matrix.map((row) => [...row]);
    this.columns = features.list.map(({ name }) => name);
    this.warps = byFeature(features.list, summary.warps);
    this.form = summary.form as LearnedMetric["form"];
    this.hasPlane = summary.hasPlane;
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
export function learnMetric<Row = AnyRow>(
  rows: Data<Row>,
  options: RowOptions<Row, MetricOptions>,
): LearnedMetric;
export function learnMetric(...args: unknown[]): LearnedMetric {
  return new LearnedMetric(readLearnMetric(args));
}
