// Quantile curves as a fan.
import { least, sort } from "d3-array";
import { format } from "d3-format";
import type { QuantileCurve } from "../smooth/quantiles.js";
import { curveLine } from "./curves.js";
import type { Line } from "./figure.js";
import type { Series } from "./series.js";

function ordinal(level: number): string {
  const percent = format(".6~r")(100 * level);
  const suffix = /(^|[^1])[123]$/.test(percent) ? ["st", "nd", "rd"][Number(percent.at(-1)) - 1] : "th";
  return percent + suffix;
}

function middleOf(levels: number[]): number {
  return least(levels, (level) => Math.abs(level - 0.5)) ?? NaN;
}

/** The level nearest the median is a full line, and each other shades the way to it, unless the shading is intervals. */
export function fanLines(curves: QuantileCurve[], series: Series): Line[] {
  const middle = middleOf(curves.map(({ level }) => level));
  const center = curves.find(({ level }) => level === middle);
  if (!center) return curves.map((curve) => curveLine(curve, series));
  return sort(curves, ({ level }) => level).map((curve) => {
    const line = curveLine(curve, series);
    const name = curve.level === 0.5 ? "Median" : ordinal(curve.level);
    if (curve === center) return { ...line, label: series.name ?? name };
    const label = series.name ? `${series.name}, ${name}` : name;
    return { ...line, label, stroke: "edge", fillTo: curve.lower ? undefined : center.y };
  });
}

export function describeFan(levels: number[]): string {
  const middle = middleOf(levels);
  const others = sort(new Set(levels))
    .filter((level) => level !== middle)
    .map(ordinal);
  const center = middle === 0.5 ? "median" : `${ordinal(middle)} percentile`;
  if (others.length === 0) return `The line is the ${center}.`;
  const edges = others.length > 1 ? "thin ones are" : "thin one is";
  const list = new Intl.ListFormat("en-GB").format(others);
  return `The thick line is the ${center}, and the ${edges} the ${list} percentile${others.length > 1 ? "s" : ""}.`;
}
