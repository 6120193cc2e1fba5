import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { readInput } from "./input.js";
import { type BandwidthOptions, bandwidthRules, type BandwidthSelection } from "./selection.js";
import { Smoother, smootherRules, type SmootherOptions } from "./smoother.js";
import type { RowOptions } from "./types.js";

export interface SelectBandwidthOptions extends BandwidthOptions, SmootherOptions {}

/**
 * The bandwidth that a selector finds for a textbook estimator.
 *
 * @example
 * const { bandwidth, profile } = selectBandwidth(x, y, { method: "cv", kernel: "epanechnikov" });
 */
export function selectBandwidth(x: Column, y: Column, options?: SelectBandwidthOptions): BandwidthSelection;
export function selectBandwidth<Row = AnyRow>(
  rows: Data<Row>,
  options: RowOptions<Row, SelectBandwidthOptions>,
): BandwidthSelection;
export function selectBandwidth(...args: unknown[]): BandwidthSelection {
  const { data, options, temporal } = readInput<BandwidthOptions>(args, {
    ...bandwidthRules(),
    ...smootherRules(),
  });
  const weightType = data.frequency ? "frequency" : "relative";
  const smoother = new Smoother(data.x, data.y, { weights: data.weights, weightType, temporal });
  try {
    return smoother.selectBandwidth(options);
  } finally {
    smoother.dispose();
  }
}
