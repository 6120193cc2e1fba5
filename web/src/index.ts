export { type ErrorCode, KernregError } from "./errors.js";
export { type EstimatorInfo, estimators } from "./estimators.js";
export type { Column, Value } from "./input/columns.js";
export type { Data } from "./input/data.js";
export type { Duration } from "./input/duration.js";
export type { KernelName } from "./input/kernel-names.js";
export type { Field } from "./input/rows.js";
export { type KernelInfo, kernels } from "./kernels.js";
export { type AsymptoticOptions, type Asymptotics, asymptotics } from "./smooth/asymptotics.js";
export { loess, type LoessOptions, lowess, type LowessOptions } from "./smooth/loess.js";
export {
  type QuantileCurve,
  type QuantileCurveOptions,
  type QuantileOptions,
  quantiles,
} from "./smooth/quantiles.js";
export { selectBandwidth, type SelectBandwidthOptions } from "./smooth/select-bandwidth.js";
export type { BandwidthOptions, BandwidthSelection } from "./smooth/selection.js";
export { smooth, smoothGroups } from "./smooth/smooth.js";
export { decompose, type DecomposeOptions, type Decomposition } from "./smooth/decompose.js";
export { density, type DensityOptions } from "./smooth/density.js";
export { type Difference, difference, type DifferenceOptions } from "./smooth/difference.js";
export {
  type DiagnoseOptions,
  type Diagnostics,
  type InfluenceOptions,
  Smoother,
  type SmootherOptions,
} from "./smooth/smoother.js";
export { spline, type SplineCurve, type SplineOptions } from "./smooth/spline.js";
export { type CurveRow, toRows } from "./smooth/to-rows.js";
export { type TrackedColumns, type TrackedValue, Tracker, type TrackerOptions } from "./smooth/tracker.js";
export type { TrackedRow } from "./smooth/tracker-input.js";
export type {
  Bounds,
  ColumnOptions,
  Curve,
  CurveOptions,
  Effect,
  Estimator,
  GroupOptions,
  IntervalOptions,
  Jump,
  OutputOptions,
  RowOptions,
  Season,
  Selector,
  SmoothOptions,
  WeightOptions,
} from "./smooth/types.js";
