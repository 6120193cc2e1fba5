// The dates and decimals of other libraries, known by what they can do, so that none is imported.
import { parseIsoDate, parseNumber } from "./text.js";

interface ForeignDate {
  /** Temporal's instants. */
  epochMilliseconds?: unknown;
  /** Luxon. */
  toJSDate?(): unknown;
  /** Day.js and Moment. */
  toDate?(): unknown;
}

/** Unlike `instanceof`, this knows the Date of another frame. */
function isDate(value: unknown): value is Date {
  return value instanceof Date || Object.prototype.toString.call(value) === "[object Date]";
}

/** How an object writes itself, unless it has no way of its own. */
export function ownText(object: object): string | undefined {
  const text = typeof object.toString === "function" ? String(object.toString()) : undefined;
  return text?.startsWith("[object ") ? undefined : text;
}

/** The epoch milliseconds of an object that is a date. NaN if it is an invalid one. */
export function timeOf(object: ForeignDate): number | undefined {
  if (typeof object.epochMilliseconds === "number") return object.epochMilliseconds;
  const convert = object.toJSDate ?? object.toDate;
  const date = typeof convert === "function" ? convert.call(object) : object;
  if (isDate(date)) return date.getTime();
  // DuckDB's dates and Temporal's plain ones write ISO 8601, the latter with any calendar in brackets.
  const time = parseIsoDate(scalarText(object).split("[")[0]);
  return Number.isNaN(time) ? undefined : time;
}

/** The value of an object that writes itself as a plain number, as decimals do. */
export function decimalOf(object: object): number | undefined {
  const text = scalarText(object);
  const value = parseNumber(text);
  return Number.isNaN(value) && text !== "NaN" ? undefined : value;
}

/** `[3]` writes itself as 3, and one of Arrow's decimals, which is a typed array, as its digits without the point. */
function scalarText(object: object): string {
  return Symbol.iterator in object ? "" : (ownText(object) ?? "");
}
