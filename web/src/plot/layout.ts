import { scaleLinear, scaleLog, scaleUtc } from "d3-scale";
import { xDomain, yDomain } from "./domains.js";
import type { Axis, Figure, Range } from "./figure.js";
import { formatTimeTick, isExtreme, separator, valueFormat } from "./format.js";

/** One axis, from data to pixels and back. */
export interface Scale {
  domain: Range;
  range: Range;
  toPixel(value: number): number;
  toValue(pixel: number): number;
  ticks: number[];
  formatTick(value: number): string;
  formatValue(value: number): string;
}

export interface Layout {
  width: number;
  height: number;
  /** The edges of the area that holds the marks. */
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: Scale;
  y: Scale;
}

/** Room inside the area, so that the outermost points are whole. */
const INSET = 6;

function chooseTicks(axis: Axis, domain: Range, count: number): Pick<Scale, "ticks" | "formatTick"> {
  if (axis.type === "time") {
    return { ticks: scaleUtc(domain, [0, 1]).ticks(count).map(Number), formatTick: formatTimeTick };
  }
  if (axis.type === "log") {
    const scale = scaleLog(domain, [0, 1]);
    const formatTick = scale.tickFormat(0.6 * count, isExtreme(domain) ? "~g" : ",~r");
    return { ticks: scale.ticks(count).filter((tick) => formatTick(tick) !== ""), formatTick };
  }
  const scale = scaleLinear(domain, [0, 1]);
  const formatTick = scale.tickFormat(count, isExtreme(domain) ? "~g" : `${separator(domain)}f`);
  return { ticks: scale.ticks(count), formatTick };
}

export function makeScale(axis: Axis, domain: Range, range: Range, tickCount: number): Scale {
  const scale = axis.type === "log" ? scaleLog(domain, range) : scaleLinear(domain, range);
  return {
    domain,
    range,
    toPixel: scale,
    toValue: scale.invert,
    formatValue: valueFormat(axis, domain),
    ...chooseTicks(axis, domain, tickCount),
  };
}

function longestTick({ ticks, formatTick }: Scale): number {
  return Math.max(1, ...ticks.map((tick) => formatTick(tick).length));
}

/** Fits a figure, or the part of it in `view`, into a box. `em` is the size of the text. */
export function layOut(
  figure: Figure,
  view: Range | undefined,
  width: number,
  height: number,
  em: number,
): Layout {
  const digit = 0.64 * em;
  const top = figure.y.label ? 2 * em : em / 2;
  const bottom = height - (figure.x.label ? 3.4 : 2) * em;
  const yTickCount = Math.max(3, (bottom - top) / (4.5 * em));
  const y = makeScale(figure.y, yDomain(figure, view), [bottom - 2 * INSET, top + INSET], yTickCount);

  // At least three digits, so that the area seldom shifts when the labels change.
  const left = Math.ceil(Math.max(3, longestTick(y)) * digit + 8);
  const right = width - 2;
  const xScale = (count: number): Scale =>
    makeScale(figure.x, view ?? xDomain(figure), [left + INSET, right - INSET], count);
  const tickWidth = Math.max(6 * em, 1.6 * longestTick(xScale(8)) * digit);
  const x = xScale(Math.max(2, (right - left) / tickWidth));
  x.ticks = x.ticks.filter((tick) => x.toPixel(tick) + (x.formatTick(tick).length * digit) / 2 <= width + 1);
  return { width, height, left, right, top, bottom, x, y };
}
