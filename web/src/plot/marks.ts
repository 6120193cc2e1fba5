import { max, range } from "d3-array";
import { area, line } from "d3-shape";
import type { Group } from "./axes.js";
import type { Figure, Lens, Line, Rule } from "./figure.js";
import type { Layout } from "./layout.js";
import { cssColor } from "./theme.js";

const DIGITS = 2;

function linePath({ x, y }: Pick<Line, "x" | "y">, layout: Layout): string | null {
  return line<number>()
    .digits(DIGITS)
    .defined((i) => Number.isFinite(y[i]))
    .x((i) => layout.x.toPixel(x[i]))
    .y((i) => layout.y.toPixel(y[i]))(range(x.length));
}

function bandPath({ x, lower = [], upper = [] }: Line, layout: Layout): string | null {
  return area<number>()
    .digits(DIGITS)
    .defined((i) => Number.isFinite(lower[i]) && Number.isFinite(upper[i]))
    .x((i) => layout.x.toPixel(x[i]))
    .y0((i) => layout.y.toPixel(lower[i]))
    .y1((i) => layout.y.toPixel(upper[i]))(range(x.length));
}

function drawRule(parent: Group, { x, y = NaN, label = "" }: Rule, layout: Layout): void {
  const [x1, x2] = x === undefined ? [layout.left, layout.right] : [x, x].map((at) => layout.x.toPixel(at));
  const [y1, y2] = x === undefined ? [y, y].map((at) => layout.y.toPixel(at)) : [layout.top, layout.bottom];
  const group = parent.append("g").attr("class", "rule");
  group.append("line").attr("x1", x1).attr("x2", x2).attr("y1", y1).attr("y2", y2);
  const onLeft = x1 > (layout.left + layout.right) / 2;
  group
    .append("text")
    .attr("x", x1 + (onLeft ? -6 : 6))
    .attr("y", y1)
    .attr("dy", x === undefined ? "-0.4em" : "1em")
    .attr("text-anchor", onLeft ? "end" : "start")
    .text(label);
}

/** Rules, then every band, then every line, so that no band veils a line. */
export function drawMarks(parent: Group, { lines = [], rules = [] }: Figure, layout: Layout): void {
  parent.selectChildren().remove();
  const addPath = (className: string, { color }: Line, path: string | null): void => {
    parent.append("path").attr("class", className).style("color", cssColor(color)).attr("d", path);
  };
  for (const rule of rules) drawRule(parent, rule, layout);
  for (const each of lines.filter(({ lower }) => lower)) addPath("band", each, bandPath(each, layout));
  for (const each of lines) addPath(`line ${each.stroke ?? "solid"}`, each, linePath(each, layout));
}

/** Rows as discs whose area is their weight, those weights as a profile on the baseline, and the local fit. */
export function drawLens(parent: Group, lens: Lens | undefined, layout: Layout): void {
  parent.selectChildren().remove();
  if (!lens) return;
  const { rows, fit, color } = lens;
  const heaviest = max(rows, ({ weight }) => Math.abs(weight)) ?? 1;
  const profileHeight = (layout.bottom - layout.top) / 7;
  const radius = rows.length > 120 ? 3.5 : 7;

  const profile = area<Lens["rows"][number]>()
    .x(({ x }) => layout.x.toPixel(x))
    .y0(layout.bottom - 10)
    .y1(({ weight }) => layout.bottom - 10 - (profileHeight * weight) / heaviest);
  parent.style("color", cssColor(color)).append("path").attr("class", "weights").attr("d", profile(rows));
  parent
    .selectAll("circle")
    .data(rows)
    .join("circle")
    .classed("negative", ({ weight }) => weight < 0)
    .attr("cx", ({ x }) => layout.x.toPixel(x))
    .attr("cy", ({ y }) => layout.y.toPixel(y))
    .attr("r", ({ weight }) => radius * Math.sqrt(Math.abs(weight) / heaviest));
  if (fit) parent.append("path").attr("class", "fit").attr("d", linePath(fit, layout));
}
