import { format, precisionFixed } from "d3-format";
import { DAY } from "../input/text.js";
import type { Axis, Range } from "./figure.js";
import { dateFormat, readingPattern } from "./time.js";

export type Format = (value: number) => string;

const DURATIONS: [string, number][] = [
  ["years", 365.2425 * DAY],
  ["days", DAY],
  ["hours", 3_600_000],
  ["minutes", 60_000],
  ["seconds", 1000],
];

/** Whether fixed notation would take too many digits. */
export function isExtreme([low, high]: Range): boolean {
  const size = Math.max(Math.abs(low), Math.abs(high));
  return size >= 1e12 || size < 1e-4;
}

/** No separator in four digits, so that years read as years. */
export function separator([low, high]: Range): string {
  return Math.max(Math.abs(low), Math.abs(high)) >= 1e4 ? "," : "";
}

export function withUnit(plain: Format, unit = ""): Format {
  if (/^\p{Sc}$/u.test(unit)) return (value) => plain(value).replace(/^−?/, (sign) => sign + unit);
  const gap = /^\p{L}/u.test(unit) ? " " : "";
  return (value) => plain(value) + gap + unit;
}

/** The format that an axis was given, if any. */
export function givenFormat({ type, format: pattern, zone }: Axis): Format | undefined {
  if (!pattern) return undefined;
  return type === "time" ? dateFormat(pattern, zone) : format(pattern);
}

/** Formats values as finely as a reader can tell them apart on an axis over this domain. */
export function valueFormat({ type, zone, step, isCyclic }: Axis, domain: Range): Format {
  const span = Math.abs(domain[1] - domain[0]);
  if (type === "time") return dateFormat(readingPattern(step && !isCyclic ? Infinity : span, isCyclic), zone);
  if (type !== "log" && !isExtreme(domain)) {
    return format(`${separator(domain)}.${step ? 0 : precisionFixed(span / 100)}f`);
  }
  const size = Math.max(...domain.map(Math.abs));
  const digits = 3 + Math.max(0, Math.round(Math.log10(size / span)));
  return format(isExtreme(domain) ? `.${digits}~g` : `${separator(domain)}.${digits}~r`);
}

/** A bandwidth to three digits; in the handiest unit of time if x is temporal. */
export function formatBandwidth(bandwidth: number, temporal: boolean): string {
  if (!temporal) return format(isExtreme([0, bandwidth]) ? ".3~g" : ",.3~r")(bandwidth);
  const [unit, length] = DURATIONS.find(([, each]) => bandwidth >= 2 * each) ?? ["ms", 1];
  return `${format(".3~r")(bandwidth / length)} ${unit}`;
}

/** The bandwidth of some curves, or the range of theirs. */
export function describeBandwidths(curves: { bandwidth: number; temporal: boolean }[]): string {
  const known = curves.map(({ bandwidth }) => bandwidth).filter(Number.isFinite);
  if (known.length === 0) return "";
  const ends = [Math.min(...known), Math.max(...known)].map((end) =>
    formatBandwidth(end, curves[0].temporal),
  );
  return [...new Set(ends)].join(" to ");
}
