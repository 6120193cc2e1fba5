import { format, precisionFixed } from "d3-format";
import { utcFormat } from "d3-time-format";
import type { Axis, Range } from "./figure.js";

const DAY = 86_400_000;
const DURATIONS: [string, number][] = [
  ["years", 365.2425 * DAY],
  ["days", DAY],
  ["hours", 3_600_000],
  ["minutes", 60_000],
  ["seconds", 1000],
];

function timePattern(span: number): string {
  if (span > 20 * DAY) return "%-d %b %Y";
  if (span > 3_600_000) return "%-d %b %Y, %H:%M";
  return span > 60_000 ? "%-d %b, %H:%M:%S" : "%H:%M:%S.%L";
}

function tickPattern(date: Date): string {
  if (date.getUTCMilliseconds() !== 0) return ".%L";
  if (date.getUTCSeconds() !== 0) return ":%S";
  if (date.getTime() % DAY !== 0) return "%H:%M";
  if (date.getUTCDate() !== 1) return date.getUTCDay() === 0 ? "%b %d" : "%a %d";
  return date.getUTCMonth() === 0 ? "%Y" : "%b";
}

/** Names a tick by its finest unit. D3's own labels have a 12-hour clock, and months too long to fit. */
export function formatTimeTick(time: number): string {
  const date = new Date(time);
  return utcFormat(tickPattern(date))(date);
}

/** Whether fixed notation would take too many digits. */
export function isExtreme([low, high]: Range): boolean {
  const size = Math.max(Math.abs(low), Math.abs(high));
  return size >= 1e12 || size < 1e-4;
}

/** No separator in four digits, so that years read as years. */
export function separator([low, high]: Range): string {
  return Math.max(Math.abs(low), Math.abs(high)) >= 1e4 ? "," : "";
}

/** Formats values as finely as a reader can tell them apart on an axis over this domain. */
export function valueFormat({ type }: Axis, domain: Range): (value: number) => string {
  const span = domain[1] - domain[0];
  if (type === "time") {
    const formatDate = utcFormat(timePattern(span));
    return (value) => formatDate(new Date(value));
  }
  if (type === "log" || isExtreme(domain)) return format(".4~g");
  return format(`${separator(domain)}.${precisionFixed(span / 100)}f`);
}

/** A bandwidth to three digits; in the handiest unit of time if x is temporal. */
export function formatBandwidth(bandwidth: number, temporal: boolean): string {
  if (!temporal) return format(isExtreme([0, bandwidth]) ? ".3~g" : ",.3~r")(bandwidth);
  const [unit, length] = DURATIONS.find(([, each]) => bandwidth >= 2 * each) ?? ["ms", 1];
  return `${format(".3~r")(bandwidth / length)} ${unit}`;
}
