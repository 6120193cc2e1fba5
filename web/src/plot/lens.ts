import { bisectCenter, max, range } from "d3-array";
import type { Curve, CurveOptions } from "../smooth/types.js";
import { withinTurn } from "./curves.js";
import type { Lens } from "./figure.js";
import { latestOnly } from "./latest.js";
import type { Cursor, Plot } from "./plot.js";
import type { Series } from "./series.js";

/** A `Smoother`, on this thread or in a worker. */
export interface Explainer {
  smooth(options: CurveOptions): Curve | Promise<Curve>;
  influence(x0: number, options: CurveOptions): Float64Array | Promise<Float64Array>;
}

export interface Fit {
  series: Series;
  smoother: Explainer;
  options: CurveOptions;
  curve: Curve;
}

const MAX_ROWS_SHOWN = 400;
const MAX_ROWS_SCANNED = 100_000;

function weightyRows({ x, y }: Series, weights: Float64Array): Lens["rows"] {
  const scanned = range(0, weights.length, Math.ceil(weights.length / MAX_ROWS_SCANNED));
  const least = (max(scanned, (row) => Math.abs(weights[row])) ?? 0) / 200;
  const weighty = scanned.filter((row) => Math.abs(weights[row]) > least);
  const step = Math.ceil(weighty.length / MAX_ROWS_SHOWN);
  return weighty
    .filter((_, i) => i % step === 0)
    .map((row) => ({ x: x[row], y: y[row], weight: weights[row] }))
    .sort((a, b) => a.x - b.x);
}

/** The polynomial fitted at x0, from its derivatives there. The adaptive curve blends many, and has none. */
async function localFit({ smoother, options, curve }: Fit, x0: number): Promise<Lens["fit"]> {
  const isLocal = ["local-polynomial", "nadaraya-watson"].includes(curve.estimator);
  if (!isLocal || (options.family ?? "gaussian") !== "gaussian" || options.xScale === "log") return undefined;
  const bandwidth = curve.bandwidths?.[bisectCenter(curve.x, x0)] ?? curve.bandwidth;
  const { kernel, degree } = curve;
  const fixed = {
    kernel,
    degree,
    bandwidth,
    robust: options.robust,
    period: options.period,
    at: [x0],
  } as CurveOptions;

  const coefficients: number[] = [];
  for (let derivative = 0, factorial = 1; derivative <= degree; factorial *= ++derivative) {
    const per = curve.temporal && derivative > 0 ? "ms" : undefined;
    const { y } = await smoother.smooth({ ...fixed, derivative, per });
    coefficients.push((y[0] || 0) / factorial);
  }
  const reach = kernel.startsWith("gaussian") ? 2 * bandwidth : bandwidth;
  const offsets = range(-20, 21).map((step) => (step * reach) / 20);
  return {
    x: offsets.map((offset) => x0 + offset),
    y: offsets.map((offset) => coefficients.reduceRight((sum, term) => sum * offset + term, 0)),
  };
}

async function makeLens(fit: Fit, x0: number): Promise<Lens> {
  const options = Object.entries(fit.options).filter(([key]) => !/^(interval|points$|at$)/.test(key));
  const weights = await fit.smoother.influence(x0, Object.fromEntries(options));
  const series = fit.options.period === undefined ? fit.series : withinTurn(fit.series, fit.curve);
  return { rows: weightyRows(series, weights), fit: await localFit(fit, x0), color: fit.series.color };
}

/** A handler for `onCursor` that shows, on `plot`, the weights and the local fit behind the nearest curve. */
export function followWithLens(plot: () => Plot, fits: () => Fit[]): (cursor: Cursor | undefined) => void {
  let isShown = false;
  const show = latestOnly(async (cursor: Cursor | undefined) => {
    const ofColor = fits().filter(({ series }) => series.color === cursor?.color);
    const fit = ofColor.find(({ series }) => series.name === cursor?.label) ?? ofColor.at(0);
    if (!cursor || !fit || fit.options.derivative) return plot().setLens(undefined);
    // The data may have been replaced meanwhile, and the figure is whole without a lens.
    const lens = await makeLens(fit, cursor.x).catch(() => undefined);
    if (isShown && fits().includes(fit)) plot().setLens(lens);
  });
  return (cursor) => {
    isShown = cursor !== undefined;
    if (!isShown) plot().setLens(undefined);
    show(cursor);
  };
}
