// Ticks and readings on an axis of dates.
import { median, pairs } from "d3-array";
import { scaleTime, scaleUtc } from "d3-scale";
import { timeFormat, utcFormat } from "d3-time-format";
import { DAY } from "../input/text.js";
import type { Axis, Range, TimeZone } from "./figure.js";

/** For ticks at least so far apart: the pattern of each, and that of the line below, which is shown where it changes. */
const TICK_PATTERNS: [gap: number, tick: string, context: string][] = [
  [360 * DAY, "%Y", ""],
  [27 * DAY, "%b", "%Y"],
  [0.9 * DAY, "%-d %b", "%Y"],
  [60_000, "%H:%M", "%-d %b %Y"],
  [1000, "%H:%M:%S", "%-d %b %Y"],
  [0, ":%S.%L", "%-d %b %Y, %H:%M"],
];

export function dateFormat(pattern: string, zone?: TimeZone): (time: number) => string {
  const format = (zone === "local" ? timeFormat : utcFormat)(pattern);
  return (time) => format(new Date(time));
}

export function readingPattern(span: number, isCyclic = false): string {
  if (isCyclic) return span > 8 * DAY ? "%-d %b" : span > DAY ? "%a %H:%M" : "%H:%M:%S";
  if (span > 20 * DAY) return "%-d %b %Y";
  if (span > 3_600_000) return "%-d %b %Y, %H:%M";
  return span > 60_000 ? "%-d %b %Y, %H:%M:%S" : "%-d %b %Y, %H:%M:%S.%L";
}

/** How far the local clock is ahead of UTC. */
export function localOffset(time: number): number {
  return -60_000 * new Date(time).getTimezoneOffset();
}

/** Labels have one or two lines, and the first tick's is a whole date. */
export function timeTicks(
  { zone, step, isCyclic }: Axis,
  domain: Range,
  count: number,
): { ticks: number[]; formatTick(time: number): string } {
  const span = Math.abs(domain[1] - domain[0]);
  const scale = (zone === "local" ? scaleTime : scaleUtc)(domain, [0, 1]);
  const all = scale.ticks(Math.min(count, step ? span / step : count)).map(Number);
  const gap = median(pairs(all, (a, b) => Math.abs(b - a))) ?? Math.min(span, DAY);
  // Every second day of the month would put the 31st beside the 1st.
  const ticks = all.filter((tick, i) => !(Math.abs(all[i + 1] - tick) < 0.6 * gap));

  const [, ...patterns] = TICK_PATTERNS.find(([least]) => gap >= least) ?? TICK_PATTERNS[0];
  const [name, context] = patterns.map((pattern) => dateFormat(pattern, zone));
  const isWeek = span > DAY && span <= 8 * DAY;
  if (isCyclic && isWeek) return { ticks, formatTick: dateFormat(gap < 0.9 * DAY ? "%a %H:%M" : "%a", zone) };
  if (isCyclic) return { ticks, formatTick: name };
  const formatTick = (time: number): string => {
    const place = ticks.indexOf(time);
    const isRepeat = place > 0 && context(ticks[place - 1]) === context(time);
    return isRepeat ? name(time) : `${name(time)}\n${context(time)}`.trim();
  };
  return { ticks, formatTick };
}
