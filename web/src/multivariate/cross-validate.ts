import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { checkOption, integer, isRecord, oneOf } from "../input/options.js";
import { multivariate } from "../wasm/multivariate.js";
import { type AdditiveOptions, type AdditiveRowOptions, readAdditive } from "./additive.js";
import type { Columns, RowOptions } from "./design.js";
import type { RidgeRowOptions } from "./kernel-ridge.js";
import { type MetricOptions, readLearnMetric } from "./learn-metric.js";
import {
  type PartiallyLinearOptions,
  type PartiallyLinearRowOptions,
  readPartiallyLinear,
} from "./partially-linear.js";
import type { RegressOptions } from "./regress-options.js";
import { readRegress } from "./regress.js";
import { readKernelRidge, type RidgeOptions } from "./ridge-options.js";

/** By a model's name, its options in a call on columns and in one on rows. */
export interface ModelOptions<Row = never> {
  regress: { columns: RegressOptions; rows: RowOptions<Row, RegressOptions> };
  additive: { columns: AdditiveOptions; rows: AdditiveRowOptions<Row> };
  partiallyLinear: { columns: PartiallyLinearOptions; rows: PartiallyLinearRowOptions<Row> };
  kernelRidge: { columns: RidgeOptions; rows: RidgeRowOptions<Row> };
  learnMetric: { columns: MetricOptions; rows: RowOptions<Row, MetricOptions> };
}

export type ModelName = keyof ModelOptions;

export interface CrossValidationOptions {
  /** From 2 to the number of rows. 5 by default. */
  folds?: number;
}

/** How well a model predicts rows that it was not fitted to. */
export interface CrossValidation {
  /** The root mean square error, weighted as the rows are. */
  rmse: number;
  /** 1 − rmse² over the variance of y. Negative for a model that does worse than the mean. */
  r2: number;
}

const READERS = {
  regress: readRegress,
  additive: readAdditive,
  partiallyLinear: readPartiallyLinear,
  kernelRidge: readKernelRidge,
  learnMetric: readLearnMetric,
};

/**
 * K-fold cross-validation of the named model, which takes the arguments that follow.
 *
 * @example
 * const { rmse } = crossValidate("additive", days, { x: ["sun", "wind", "heat"], y: "ozone" });
 */
export function crossValidate<Name extends ModelName>(
  model: Name,
  X: Columns,
  y: Column,
  options?: ModelOptions[Name]["columns"] & CrossValidationOptions,
): CrossValidation;
export function crossValidate<Name extends ModelName, Row = AnyRow>(
  model: Name,
  rows: Data<Row>,
  options: ModelOptions<Row>[Name]["rows"] & CrossValidationOptions,
): CrossValidation;
export function crossValidate(model: ModelName, ...args: unknown[]): CrossValidation {
  checkOption("model", model, oneOf(Object.keys(READERS)));
  const place = isRecord(args[1]) ? 1 : 2;
  const given = args[place];
  const { folds = 5, ...options }: CrossValidationOptions = isRecord(given) ? given : {};
  checkOption("folds", folds, integer(2, 1e9));
  if (isRecord(given)) args[place] = options;

  const { kind, design, features, settings } = READERS[model](args);
  const data = features.encodeData(design.data);
  return multivariate.call((engine) => engine[kind].crossValidate(data, settings as never, folds));
}
