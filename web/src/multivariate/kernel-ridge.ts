import type { KernelRidge as Held } from "../../prebuilt/multivariate.js";
import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import type { Columns, Points, RowFields } from "./design.js";
import { byFeature, type Warp } from "./features.js";
import { Model } from "./model.js";
import type { Part } from "./parts.js";
import { readKernelRidge, type RidgeKernel, type RidgeOptions, type RidgeSpec } from "./ridge-options.js";

/** A kernel ridge regression, perhaps with linear covariates beside the kernel. */
export class KernelRidge extends Model<Held> {
  readonly kernel: RidgeKernel;
  /** By column. Near 0 for one that does not matter. Pass it back with `alpha` to skip the search. */
  readonly gamma: Record<string, number>;
  readonly alpha: number;
  /** For each column whose long tail was drawn in. */
  readonly warps: Record<string, Warp>;
  /** How many landmarks Nyström's approximation had, or 0 if the fit is exact. */
  readonly landmarks: number;
  /** The prediction, less the kernel's part and the linear columns'. */
  readonly intercept: number;
  /** Of the `linear` columns. */
  readonly coefficients: Record<string, number>;
  readonly standardErrors: Record<string, number>;
  /** The standard deviation of the noise in a row of average weight. */
  readonly sigma: number;

  /** @internal */
  constructor({ kernel, linear, inKernel, ...spec }: RidgeSpec) {
    super(spec);
    const summary = this.use((held) => held.summary());
    this.kernel = kernel;
    this.gamma = byFeature(inKernel, summary.gammas);
    this.warps = byFeature(inKernel, summary.warps);
    this.alpha = summary.alpha;
    this.landmarks = summary.landmarks ?? 0;
    this.intercept = summary.intercept;
    this.coefficients = byFeature(linear, summary.coefficients);
    this.standardErrors = byFeature(linear, summary.standardErrors);
    this.sigma = summary.sigma;
  }

  /** How uncertain the true value is at each location. For a new observation, add `sigma ** 2`. */
  variance(points: Points): Float64Array {
    const columns = this.read(points);
    return this.use((held) => held.variance(columns));
  }
}

/** The options of a call on rows. */
export type RidgeRowOptions<Row> = RowFields<Row> &
  Omit<RidgeOptions, "weights" | "cluster" | "linear"> & { linear?: Part<Row> };

/**
 * Kernel ridge regression, tuned by leave-one-out error.
 *
 * @example
 * const model = kernelRidge(children, { x: ["lead", "mercury"], linear: ["age"], y: "score" });
 * model.coefficients.age;
 */
export function kernelRidge(X: Columns, y: Column, options?: RidgeOptions): KernelRidge;
export function kernelRidge<Row = AnyRow>(rows: Data<Row>, options: RidgeRowOptions<Row>): KernelRidge;
export function kernelRidge(...args: unknown[]): KernelRidge {
  return new KernelRidge(readKernelRidge(args));
}
