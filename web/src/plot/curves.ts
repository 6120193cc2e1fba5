import { format } from "d3-format";
import type { Curve, CurveOptions } from "../smooth/types.js";
import type { Figure, Line } from "./figure.js";
import type { Series } from "./series.js";

const DERIVATIVES = ["", "Slope", "Second derivative", "Third derivative"];

const percent = /* @__PURE__ */ format("~%");

export function curveLine({ x, y, lower, upper }: Curve, { name, color }: Series): Line {
  return { x, y, lower, upper, color, label: name };
}

function describeBand({ interval }: CurveOptions): string | undefined {
  if (interval === undefined) return undefined;
  const { level = 0.95, kind = "pointwise" } = typeof interval === "number" ? { level: interval } : interval;
  const meaning = {
    pointwise: "confidence interval for the curve at each point",
    simultaneous: "confidence band for the whole curve",
    prediction: "prediction interval for a new observation",
  };
  return `Shading shows the ${percent(level)} ${meaning[kind]}.`;
}

/** The rows of a periodic curve, each moved by whole periods into the turn that the curve covers. */
export function withinTurn(series: Series, curve: Curve): Series {
  const start = curve.x[0];
  const period = curve.x[curve.x.length - 1] - start;
  return { ...series, x: series.x.map((x) => x - period * Math.floor((x - start) / period)) };
}

/** Rows and their curves. A derivative is in other units than the rows, so it is drawn without them. */
export function curveFigure(
  series: Series[],
  curves: Curve[],
  labels: { x: string; y: string },
  options: CurveOptions = {},
): Figure {
  const { derivative = 0, per = "day", xScale = "linear", period } = options;
  const { temporal } = series[0];
  const x = {
    label: labels.x,
    type: temporal ? "time" : xScale,
    isCyclic: options.period !== undefined,
  } as const;
  const lines = curves.map((curve, i) => curveLine(curve, series[i]));
  const points = period === undefined ? series : series.map((rows, i) => withinTurn(rows, curves[i]));
  const key = describeBand(options);
  if (derivative === 0) return { x, y: { label: labels.y }, points, lines, key };
  const label = `${DERIVATIVES[derivative]}${labels.y && ` of ${labels.y}`}${temporal ? `, per ${per}` : ""}`;
  return { x, y: { label }, lines, rules: [{ y: 0 }], key };
}
