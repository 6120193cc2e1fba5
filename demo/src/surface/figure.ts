// What a heat map shows, and how its values become pixels and words.
import { format } from "d3-format";
import { type ScaleLinear, scaleLinear, type ScaleTime, scaleUtc } from "d3-scale";
import { utcFormat } from "d3-time-format";
import type { Grid } from "kernreg/multivariate";
import type { NumericColumn } from "kernreg/table";

export interface SurfaceFigure {
  grid: Grid;
  across: NumericColumn;
  up: NumericColumn;
  response: NumericColumn;
}

/** From grid steps to pixels. */
export interface Placement {
  toLeft: ScaleLinear<number, number>;
  toTop: ScaleLinear<number, number>;
}

export const MARGIN = { top: 52, right: 14, bottom: 42, left: 62 };

export function axisScale(
  { type }: NumericColumn,
  values: Float64Array,
  pixels: number[],
): ScaleLinear<number, number> | ScaleTime<number, number> {
  const domain = [values[0], values[values.length - 1]];
  return type === "date" ? scaleUtc(domain, pixels) : scaleLinear(domain, pixels);
}

export function formatValue({ type }: NumericColumn, value: number): string {
  if (type === "date") return utcFormat("%-d %b %Y")(new Date(value));
  return format(Math.abs(value) >= 1000 && Math.abs(value) < 1e9 ? ".0f" : ".4~g")(value);
}
