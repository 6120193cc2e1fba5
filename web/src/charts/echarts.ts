import type { registerTransform } from "echarts/core";
import { invalidOption, show } from "../errors.js";
import { parseNumber } from "../input/text.js";
import { toRows } from "../smooth/to-rows.js";
import { bandOutlines, COLUMNS, type Columns, fitColumns, type MarkFitOptions } from "./fit.js";

type Transform = Parameters<typeof registerTransform>[0];
type Upstream = Parameters<Transform["transform"]>[0]["upstream"];
type Dimension = string | number;

/** The transform's `config`: dimensions by name or number, and the options of `smooth`. */
export interface SmoothTransformConfig extends MarkFitOptions<Dimension> {
  /** Default 0. */
  x?: Dimension;
  /** Default 1. */
  y?: Dimension;
  by?: Dimension;
}

function readDimension(upstream: Upstream, option: string, dimension: Dimension): unknown[] {
  const info = upstream.getDimensionInfo(dimension);
  if (!info) {
    const known = upstream.cloneAllDimensionInfo().map(({ name, index }) => show(name ?? index));
    invalidOption(
      `${option} is ${show(dimension)}, but the dataset's dimensions are ${known.join(", ")}.`,
      option,
    );
  }
  return Array.from({ length: upstream.count() }, (_, row) => {
    const value = upstream.retrieveValue(row, info.index);
    return value === "-" ? null : value;
  });
}

/** ECharts reads a date with no offset in the local zone, and the curve must lie where it puts the dots. */
function readDates(upstream: Upstream, values: unknown[]): unknown[] {
  return values.map((value) => {
    if (typeof value !== "string" || !Number.isNaN(parseNumber(value.trim()))) return value;
    const time = upstream.convertValue(value, { type: "time" } as never) as number;
    return Number.isNaN(time) ? value : new Date(time);
  });
}

/**
 * The dataset transform "kernreg:smooth". Its first result is the curves, as x, y, lower, upper and group. Its second
 * is the outlines of their bands, as x, y and group, for a line series with an `areaStyle`.
 */
export const smoothTransform: Transform = {
  type: "kernreg:smooth",
  transform({ upstream, config }) {
    const columns: Columns = { by: new Array(upstream.count()).fill("") };
    const options: Record<string, unknown> = {};
    for (const [name, value] of Object.entries({ x: 0, y: 1, ...(config as SmoothTransformConfig) })) {
      if (!["x", "y", "by", ...COLUMNS].includes(name)) options[name] = value;
      else if (value !== undefined) columns[name] = readDimension(upstream, name, value as Dimension);
    }
    columns.x = readDates(upstream, columns.x as unknown[]);
    const curves = fitColumns<string>(columns, options);

    // A row of gaps ends each group and each outline, so that one series can draw them all.
    const lines = [...curves].flatMap(([group, curve]) => [
      ...toRows(curve).map(({ x, y, lower = NaN, upper = NaN }) => [Number(x), y, lower, upper, group]),
      [NaN, NaN, NaN, NaN, group],
    ]);
    const outlines = [...curves].flatMap(([group, curve]) =>
      bandOutlines(curve).flatMap((outline) => [...outline, [NaN, NaN]].map((vertex) => [...vertex, group])),
    );
    return [
      { dimensions: ["x", "y", "lower", "upper", "group"], data: lines.slice(0, -1) },
      { dimensions: ["x", "y", "group"], data: outlines.slice(0, -1) },
    ];
  },
};
