export { type ErrorCode, KernregError } from "../errors.js";
export type { Columns, Points, RowFields } from "./design.js";
export type { Model, PartialDependence, PartialDependenceOptions } from "./model.js";
export {
  crossValidate,
  type CrossValidation,
  type CrossValidationOptions,
  type ModelName,
} from "./cross-validate.js";
export type { Predictor, PredictorType } from "./predictor.js";
export type { Warp } from "./features.js";
export type { Grid, GridOptions } from "./grid.js";
export type { Effect } from "./effects.js";
export type { Band, IntervalOptions } from "./interval.js";
export { regress, type Regression } from "./regress.js";
export type { Bandwidths, RegressOptions } from "./regress-options.js";
export {
  type Additive,
  additive,
  type AdditiveOptions,
  type AdditiveRowOptions,
  type Term,
} from "./additive.js";
export { type KernelRidge, kernelRidge, type RidgeRowOptions } from "./kernel-ridge.js";
export type { RidgeKernel, RidgeOptions } from "./ridge-options.js";
export { type LearnedMetric, learnMetric, type MetricOptions } from "./learn-metric.js";
export {
  type PartiallyLinear,
  partiallyLinear,
  type PartiallyLinearOptions,
  type PartiallyLinearRowOptions,
} from "./partially-linear.js";
