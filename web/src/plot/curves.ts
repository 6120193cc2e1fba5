import type { Curve, CurveOptions } from "../smooth/types.js";
import type { Figure, Line } from "./figure.js";
import type { Series } from "./series.js";

const DERIVATIVES = ["", "Slope", "Second derivative", "Third derivative"];

export function curveLine({ x, y, lower, upper }: Curve, { name, color }: Series): Line {
  return { x, y, lower, upper, color, label: name };
}

/** Rows and their curves. A derivative is in other units than the rows, so it is drawn without them. */
export function curveFigure(
  series: Series[],
  curves: Curve[],
  labels: { x: string; y: string },
  { derivative = 0, per = "day", xScale = "linear" }: CurveOptions = {},
): Figure {
  const { temporal } = series[0];
  const x = { label: labels.x, type: temporal ? "time" : xScale } as const;
  const lines = curves.map((curve, i) => curveLine(curve, series[i]));
  if (derivative === 0) return { x, y: { label: labels.y }, points: series, lines };
  const label = `${DERIVATIVES[derivative]} of ${labels.y}${temporal ? `, per ${per}` : ""}`;
  return { x, y: { label }, lines, rules: [{ y: 0 }] };
}
