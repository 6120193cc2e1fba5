import type { Regression as Held } from "../../prebuilt/multivariate.js";
import { invalidOption } from "../errors.js";
import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { type Duration, duration, parseDuration } from "../input/duration.js";
import { checkOptions, oneOf } from "../input/options.js";
import { type Columns, type Points, readDesign, type RowOptions } from "./design.js";
import { byFeature, Features } from "./features.js";
import { evaluateGrid, type Grid, type GridOptions } from "./grid.js";
import { type Band, type IntervalOptions, readInterval, toBand } from "./interval.js";
import { Model, type ModelSpec } from "./model.js";
import { type RegressOptions, regressRules, toSettings } from "./regress-options.js";

export function readRegress(args: readonly unknown[]): ModelSpec<"Regression"> {
  const design = readDesign<RegressOptions>(args, regressRules());
  const settings = toSettings(design.options, design.predictors);
  // Levels enter the kernel as they are, so none becomes an indicator.
  const features = new Features(design, () => "codes");
  return { design, features, settings, kind: "Regression" };
}

/** A local polynomial regression on several predictors. */
export class Regression extends Model<Held> {
  /**
   * By column, h or λ; with a span, the median h. An h far beyond its column's range, or a λ of 1, means
   * that the column was smoothed away. With a bandwidth matrix, its diagonal.
   */
  readonly bandwidth: Record<string, number>;
  readonly degree: number;
  readonly kernel: string;
  /** The minimum CV or AICc, if one chose the bandwidths and was taken over all the rows. */
  readonly score?: number;

  /** @internal */
  constructor(spec: ModelSpec<"Regression">) {
    super(spec);
    const { bandwidths, score } = this.use((held) => held.summary());
    this.bandwidth = byFeature(spec.features.list, bandwidths);
    this.degree = spec.settings.degree;
    this.kernel = spec.settings.kernel;
    this.score = score;
  }

  /**
   * The slope along each continuous predictor at each location: per unit of that predictor, or with dates
   * `per` a duration, by default a day. NaN where the rows cannot tell it.
   */
  gradient(points: Points, options?: { per?: Duration }): Record<string, Float64Array> {
    const { per } = checkOptions(options, { per: duration });
    if (per !== undefined && !this.predictors.some(({ temporal }) => temporal)) {
      invalidOption("per needs a predictor that came as dates.", "per");
    }
    const columns = this.read(points);
    const slopes = this.use((held) => held.gradient(columns));
    const period = parseDuration(per ?? "day");
    return Object.fromEntries(
      this.predictors.flatMap(({ name, type, temporal }, j) => {
        if (type !== "continuous") return [];
        return [[name, temporal ? slopes[j].map((slope) => slope * period) : slopes[j]]];
      }),
    );
  }

  /** The estimate at each location, with an interval for the true surface there, or for a new row. */
  interval(points: Points, options?: number | IntervalOptions): Band {
    const { level, kind, bias } = readInterval(options, { bias: oneOf(["correct", "ignore"]) });
    const columns = this.read(points);
    return toBand(
      this.use((held) => held.interval(columns, level, kind === "prediction", bias !== "ignore")),
    );
  }

  /** The surface over two continuous predictors, for a heat map or contours. */
  grid(options?: GridOptions): Grid {
    return this.use((held) => evaluateGrid(held, this.predictors, options));
  }
}

/**
 * Kernel regression on several predictors, continuous or categorical.
 *
 * @example
 * const model = regress(workers, { x: ["age", "region"], y: "wage" });
 * model.predict([{ age: 40, region: "north" }]);
 */
export function regress(X: Columns, y: Column, options?: RegressOptions): Regression;
export function regress<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, RegressOptions>): Regression;
export function regress(...args: unknown[]): Regression {
  return new Regression(readRegress(args));
}
