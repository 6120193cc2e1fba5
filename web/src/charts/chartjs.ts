import type { Chart, ChartMeta, ChartType, Plugin, Scale } from "chart.js";
import { toList } from "../input/columns.js";
import { checkOption, either, flag, record } from "../input/options.js";
import type { Curve } from "../smooth/types.js";
import { bandOutlines, COLUMNS, type Columns, fitColumns, type MarkFitOptions, runsOf } from "./fit.js";

/** A column is an array, or the name of a field of the dataset's points. */
export interface DatasetSmoothing extends MarkFitOptions<string | Iterable<unknown>> {
  /** Default: the dataset's `borderColor`. */
  color?: string;
  /** In pixels. Default 2.5. */
  width?: number;
}

declare module "chart.js" {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  interface ChartDatasetProperties<TType extends ChartType, TData> {
    /** With `smoothPlugin`, draws the dataset's curve and band. */
    smooth?: boolean | DatasetSmoothing;
  }
}

interface Fit {
  columns: Columns;
  options: Record<string, unknown>;
  /** The options as they were, since a caller changes them in place. */
  spelled: string;
  curve?: Curve;
}

type Vertex = [along: number, value: number];

const BAND_OPACITY = 0.18;
const fits = new WeakMap<ChartMeta, Fit>();

function settingsOf(chart: Chart, index: number): DatasetSmoothing | undefined {
  const { smooth } = chart.data.datasets[index];
  checkOption("smooth", smooth ?? false, either(flag, record));
  return smooth === true ? {} : smooth || undefined;
}

/** The points as Chart.js has parsed them, so that labels, dates and `parsing` keys all work. */
function requestOf(chart: Chart, meta: ChartMeta, settings: DatasetSmoothing): Fit {
  const { iScale, vScale } = meta as Required<ChartMeta>;
  const points = meta._parsed as (Record<string, number | null> | null)[];
  const [x, y] = [iScale, vScale].map(({ axis }) =>
    Float64Array.from(points, (point) => point?.[axis] ?? NaN),
  );
  const columns: Columns = { x, y, by: new Uint8Array(x.length) };
  const options: Fit["options"] = {
    interval: 0.95,
    temporal: iScale.type.startsWith("time"),
    xScale: iScale.type === "logarithmic" ? "log" : undefined,
  };
  const rows = chart.data.datasets[meta.index].data as Record<string, unknown>[] | unknown[];
  for (const [name, value] of Object.entries(settings)) {
    if (COLUMNS.includes(name) && typeof value === "string")
      columns[name] = rows.map((row) => Object(row)[value]);
    else if (COLUMNS.includes(name) && value) columns[name] = Array.from(toList(name, value));
    else if (name !== "color" && name !== "width") options[name] = value;
  }
  options.interval ||= undefined;
  return { columns, options, spelled: JSON.stringify([options, Object.keys(columns)]) };
}

function isSame(a: Fit, b: Fit): boolean {
  const areEqual = ([name, values]: [string, ArrayLike<unknown>]): boolean =>
    values.length === b.columns[name].length &&
    Array.from(values).every((value, i) => Object.is(value, b.columns[name][i]));
  return (
    a.spelled === b.spelled &&
    a.options.kernel === b.options.kernel &&
    Object.entries(a.columns).every(areEqual)
  );
}

/** A resize or a click on the legend is an update too, and needs no new fit. */
function refit(chart: Chart, index: number): void {
  const [meta, settings] = [chart.getDatasetMeta(index), settingsOf(chart, index)];
  if (!settings || !meta.iScale || !meta.vScale) return void fits.delete(meta);
  const [last, next] = [fits.get(meta), requestOf(chart, meta, settings)];
  if (last && isSame(last, next)) return;
  fits.delete(meta);
  fits.set(meta, { ...next, curve: fitColumns(next.columns, next.options).get(0) });
}

/** The curve that is drawn for a dataset, if any. */
export function curveOf(chart: Chart, datasetIndex: number): Curve | undefined {
  return fits.get(chart.getDatasetMeta(datasetIndex))?.curve;
}

function shownCurves(chart: Chart): [ChartMeta, Curve][] {
  return chart.getSortedVisibleDatasetMetas().flatMap((meta) => {
    const curve = fits.get(meta)?.curve;
    return curve ? [[meta, curve]] : [];
  });
}

/** Makes room for the curves and bands, but for an end that the author has fixed. */
function widen(chart: Chart, scale: Scale): void {
  const { minDefined, maxDefined } = scale.getUserBounds();
  const floor = scale.type === "logarithmic" ? 0 : -Infinity;
  for (const [, { y, lower = y, upper = y }] of shownCurves(chart).filter(
    ([meta]) => meta.vScale === scale,
  )) {
    for (const value of [...y, ...lower, ...upper].filter((each) => each > floor && each < Infinity)) {
      if (!minDefined) scale.min = Math.min(scale.min, value);
      if (!maxDefined) scale.max = Math.max(scale.max, value);
    }
  }
}

function paint(chart: Chart, meta: ChartMeta, paths: Vertex[][], isBand: boolean): void {
  const { ctx, chartArea } = chart;
  const { iScale, vScale } = meta as Required<ChartMeta>;
  const own = (meta.dataset ?? meta.data[0]).options.borderColor;
  const { color = own, width = 2.5 } = settingsOf(chart, meta.index) ?? {};
  ctx.save();
  ctx.beginPath();
  ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
  ctx.clip();
  ctx.beginPath();
  for (const path of paths) {
    path.forEach(([along, value], i) => {
      const shown = vScale.type === "logarithmic" ? Math.max(value, vScale.min / 10) : value;
      const pixels = [iScale.getPixelForValue(along), vScale.getPixelForValue(shown)];
      const [x, y] = iScale.isHorizontal() ? pixels : pixels.reverse();
      if (i === 0) ctx.moveTo(x, y);
      else ctx.lineTo(x, y);
    });
  }
  Object.assign(ctx, { fillStyle: color, strokeStyle: color, lineWidth: width, lineJoin: "round" });
  ctx.globalAlpha = isBand ? BAND_OPACITY : 1;
  if (isBand) ctx.fill();
  else ctx.stroke();
  ctx.restore();
}

/** Draws a curve and its band for each dataset that has `smooth: true`, or options there. */
export const smoothPlugin: Plugin = {
  id: "kernreg",
  beforeLayout(chart) {
    chart.data.datasets.forEach((_, index) => refit(chart, index));
  },
  afterDataLimits: (chart, { scale }) => widen(chart, scale),
  beforeDatasetsDraw(chart) {
    for (const [meta, curve] of shownCurves(chart)) paint(chart, meta, bandOutlines(curve), true);
  },
  afterDatasetsDraw(chart) {
    for (const [meta, curve] of shownCurves(chart)) {
      const paths = runsOf(curve, curve.y).map((run) => run.map((i): Vertex => [curve.x[i], curve.y[i]]));
      paint(chart, meta, paths, false);
    }
  },
};
