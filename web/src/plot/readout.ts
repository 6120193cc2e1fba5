// The figure in words and numbers: legend, tooltip and the description for screen readers.
import { bisectCenter, maxIndex, minIndex, range, sum } from "d3-array";
import type { Group } from "./axes.js";
import { create } from "./dom.js";
import { type Figure, foregroundLines, legendLines, type Line } from "./figure.js";
import type { Layout } from "./layout.js";
import { cssColor } from "./theme.js";

const MAX_LINES_READ = 8;

function swatch({ color, stroke = "solid" }: Line): HTMLElement {
  const element = create("span", { className: `swatch ${stroke}` });
  element.style.color = cssColor(color);
  return element;
}

export function drawLegend(list: HTMLElement, figure: Figure): void {
  const lines = legendLines(figure);
  list.hidden = lines.length === 0;
  list.replaceChildren(...lines.map((line) => create("li", {}, swatch(line), line.label ?? "")));
}

/** A line's vertex nearest to the cursor. */
export interface Reading {
  line: Line;
  index: number;
}

export function readLines(figure: Figure, x: number): Reading[] {
  return foregroundLines(figure)
    .filter((line) => x >= line.x[0] && x <= line.x[line.x.length - 1])
    .map((line) => ({ line, index: bisectCenter(line.x, x) }))
    .filter(({ line, index }) => Number.isFinite(line.y[index]));
}

export function drawCursor(parent: Group, x: number, readings: Reading[], layout: Layout): void {
  const pixel = layout.x.toPixel(x);
  parent.append("line").attr("x1", pixel).attr("x2", pixel).attr("y1", layout.top).attr("y2", layout.bottom);
  for (const { line, index } of readings) {
    parent
      .append("circle")
      .style("color", cssColor(line.color))
      .attr("cx", layout.x.toPixel(line.x[index]))
      .attr("cy", layout.y.toPixel(line.y[index]))
      .attr("r", 4.5);
  }
}

function tooltipRow({ line, index }: Reading, { y: { formatValue } }: Layout): HTMLElement {
  const value = create("b", {}, formatValue(line.y[index]));
  const row = create("div", {}, swatch(line), line.label ? `${line.label} ` : "", value);
  const bounds = [line.lower?.[index] ?? NaN, line.upper?.[index] ?? NaN];
  if (bounds.every(Number.isFinite))
    row.append(" ", create("small", {}, bounds.map(formatValue).join(" to ")));
  return row;
}

/** The tooltip keeps to the far side of the plot, clear of the rows around the cursor. */
export function drawTooltip(tooltip: HTMLElement, x: number, readings: Reading[], layout: Layout): void {
  const rows = readings.slice(0, MAX_LINES_READ).map((reading) => tooltipRow(reading, layout));
  tooltip.replaceChildren(create("div", {}, layout.x.formatValue(x)), ...rows);
  const pixel = layout.x.toPixel(x);
  const gap = layout.width / 25;
  const onRight = pixel < layout.width / 2;
  tooltip.style.left = onRight ? `${pixel + gap}px` : "";
  tooltip.style.right = onRight ? "" : `${layout.width - pixel + gap}px`;
}

function describeLine({ x, y, label = "The curve" }: Line, layout: Layout): string {
  const known = range(x.length).filter((i) => Number.isFinite(y[i]));
  if (known.length === 0) return `${label} has no values.`;
  const at = (place: number): string =>
    `${layout.y.formatValue(y[known[place]])} at ${layout.x.formatValue(x[known[place]])}`;
  const [lowest, highest] = [minIndex(known, (i) => y[i]), maxIndex(known, (i) => y[i])];
  return `${label} runs from ${at(0)} to ${at(known.length - 1)}; its low is ${at(lowest)} and its high ${at(highest)}.`;
}

export function describeFigure(figure: Figure, layout: Layout): string {
  const rowCount = sum(figure.points ?? [], ({ x }) => x.length);
  const subject = `Chart of ${figure.y.label ?? "y"} against ${figure.x.label ?? "x"}`;
  const lines = foregroundLines(figure).slice(0, MAX_LINES_READ);
  return [
    rowCount > 0 ? `${subject}, from ${rowCount.toLocaleString("en")} rows.` : `${subject}.`,
    ...lines.map((line) => describeLine(line, layout)),
  ].join(" ");
}
