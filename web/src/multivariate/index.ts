export { type ErrorCode, KernregError } from "../errors.js";
export type { Columns, Points, RowFields } from "./design.js";
export type { Model } from "./model.js";
export type { Predictor, PredictorType } from "./predictor.js";
export type { Grid, GridOptions } from "./grid.js";
export { type Band, type IntervalOptions, regress, type Regression } from "./regress.js";
export type { Bandwidths, RegressOptions } from "./regress-options.js";
