import { max } from "d3-array";
import type { Group } from "./axes.js";
import type { Figure, Lens, Line, Rule } from "./figure.js";
import type { Layout } from "./layout.js";
import { cssColor } from "./theme.js";

/** The stretches of indices over which all of these columns are finite. */
function unbrokenRuns(...columns: ArrayLike<number>[]): number[][] {
  const runs: number[][] = [[]];
  for (let i = 0; i < columns[0].length; i++) {
    if (columns.every((column) => Number.isFinite(column[i]))) runs[runs.length - 1].push(i);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

function vertex(x: number, y: number, layout: Layout): string {
  return `${layout.x.toPixel(x).toFixed(2)},${layout.y.toPixel(y).toFixed(2)}`;
}

// Polylines are joined here because d3-shape would bring all its splines into the classic script.
function linePath({ x, y }: Pick<Line, "x" | "y">, layout: Layout): string {
  const path = (run: number[]): string => `M${run.map((i) => vertex(x[i], y[i], layout)).join("L")}h0`;
  return unbrokenRuns(y).map(path).join("");
}

function bandPath({ x, lower = [], upper = [] }: Line, layout: Layout): string {
  const edge = (run: number[], y: ArrayLike<number>): string[] => run.map((i) => vertex(x[i], y[i], layout));
  const path = (run: number[]): string =>
    `M${[...edge(run, upper), ...edge(run, lower).reverse()].join("L")}Z`;
  return unbrokenRuns(lower, upper).map(path).join("");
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
  const addPath = (className: string, { color }: Line, path: string): void => {
    parent.append("path").attr("class", className).style("color", cssColor(color)).attr("d", path);
  };
  for (const rule of rules) drawRule(parent, rule, layout);
  for (const each of lines.filter(({ lower }) => lower)) addPath("band", each, bandPath(each, layout));
  for (const each of lines) addPath(`line ${each.stroke ?? "solid"}`, each, linePath(each, layout));
}

/** Rows as discs whose area is their weight, those weights as a profile on the baseline, and the local fit. */
export function drawLens(parent: Group, lens: Lens | undefined, layout: Layout): void {
  parent.selectChildren().remove();
  if (!lens?.rows.length) return;
  const { rows, fit, color } = lens;
  const heaviest = max(rows, ({ weight }) => Math.abs(weight)) ?? 1;
  const profileHeight = (layout.bottom - layout.top) / 7;
  const radius = rows.length > 120 ? 3.5 : 7;

  // The baseline rises to make room for negative weights.
  const deepest = Math.max(0, ...rows.map(({ weight }) => -weight));
  const baseline = layout.bottom - 2 - (profileHeight * deepest) / heaviest;
  const profile = rows.map(({ x, weight }) => [
    layout.x.toPixel(x),
    baseline - (profileHeight * weight) / heaviest,
  ]);
  const outline = `M${profile[0][0]},${baseline}L${profile.join("L")}V${baseline}Z`;
  parent.style("color", cssColor(color)).append("path").attr("class", "weights").attr("d", outline);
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
