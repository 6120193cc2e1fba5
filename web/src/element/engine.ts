import { KernregError } from "../errors.js";
import type { Explainer } from "../plot/lens.js";
import { FIT_COLUMNS, type Series } from "../plot/series.js";
import type { WeightOptions } from "../smooth/types.js";
import type { QuantileCurve, QuantileCurveOptions } from "../smooth/quantiles.js";
import { Smoother as RemoteSmoother } from "../worker/curves.js";

type Fan = Map<number, QuantileCurve>;

export interface Prepared extends Explainer {
  quantiles(options: QuantileCurveOptions): Fan | Promise<Fan>;
  dispose(): unknown;
}

/** Fewer rows than this are fitted sooner than a worker starts. */
const ROWS_WORTH_A_WORKER = 5000;

let areWorkersAllowed = true;

/** Prepares a series on one of the two engines that all figures share: the worker's, or the page's own. */
export async function prepare(series: Series, weightType?: WeightOptions["weightType"]): Promise<Prepared> {
  const { x, successes: y = series.y, temporal } = series;
  const columns = Object.fromEntries(FIT_COLUMNS.map((role) => [role, series[role]]));
  const options = { ...columns, temporal, weightType };
  if (areWorkersAllowed && x.length >= ROWS_WORTH_A_WORKER) {
    try {
      return await RemoteSmoother.create(x, y, options);
    } catch (error) {
      if (!(error instanceof KernregError && error.code === "unsupported-environment")) throw error;
      areWorkersAllowed = false;
    }
  }
  const { Smoother } = await import("../smooth/smoother.js");
  return new Smoother(x, y, options);
}
