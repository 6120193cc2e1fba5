// The axes that the attributes ask for, and places along them that are given as text.
import { formatSpecifier } from "d3-format";
import { invalidOption, show } from "../errors.js";
import { checkOption, oneOf } from "../input/options.js";
import { parseIsoDate, parseNumber } from "../input/text.js";
import type { Axis, Range, TimeZone } from "../plot/figure.js";
import { inferAxis } from "../plot/infer-axis.js";
import type { Series } from "../plot/series.js";
import { splitList } from "../plot/settings.js";
import { localOffset } from "../plot/time.js";
import { textIn } from "./attributes.js";

/** A number or, on an axis of dates, a year or an ISO 8601 date. One with no offset is in the axis's zone. */
export function readPlace(option: string, given: string, { type, zone }: Axis): number {
  const text = given.trim().replace("−", "-");
  const time = type === "time" ? parseIsoDate(text.replace(/^\d{4}$/, "$&-01")) : NaN;
  const isLocal = zone === "local" && !/:.*[Z+-]/i.test(text);
  const place = Number.isNaN(time)
    ? parseNumber(text)
    : isLocal
      ? time - localOffset(time - localOffset(time))
      : time;
  if (Number.isFinite(place) && (place > 0 || type !== "log")) return place;
  const expected = { time: "a date such as 2024-07-04", log: "a positive number", linear: "a number" };
  return invalidOption(`${option} has ${show(given)}, which is not ${expected[type ?? "linear"]}.`, option);
}

function readDomain(option: string, text: string, axis: Axis): Range {
  const ends = splitList(text);
  const [from, to] = ends.map((end) =>
    ["", "null", "auto"].includes(end) ? NaN : readPlace(option, end, axis),
  );
  if (ends.length === 2 && from !== to) return [from, to];
  return invalidOption(
    `${option} must be two different ends with a comma between, not ${show(text)}.`,
    option,
  );
}

function isFormat(format: string, { type }: Axis): boolean {
  if (type === "time") return /%./.test(format);
  try {
    return Boolean(formatSpecifier(format));
  } catch {
    return false;
  }
}

/** Adds the domain, format and unit that the attributes give. */
export function styleAxis(element: Element, name: "x" | "y", axis: Axis): Axis {
  const [domain, format] = ["domain", "format"].map((part) => textIn(element, `${name}-${part}`));
  if (format && !isFormat(format, axis)) {
    const expected = axis.type === "time" ? 'd3-time-format, such as "%b %Y"' : 'd3-format, such as ",.1f"';
    invalidOption(`${name}-format must be a format of ${expected}, not ${show(format)}.`, `${name}-format`);
  }
  return {
    ...axis,
    format,
    unit: element.getAttribute(`${name}-unit`) ?? undefined,
    domain: domain ? readDomain(`${name}-domain`, domain, axis) : undefined,
  };
}

/** The value of an attribute that takes one of some words. */
export function wordIn<Word extends string>(element: Element, name: string, words: Word[]): Word | undefined {
  const word = textIn(element, name);
  if (word) checkOption(name, word, oneOf(words));
  return word as Word | undefined;
}

/** The type, zone and step of the x axis, by which dates in other attributes are read. */
export function xAxisOf(element: Element, points: Series[]): Axis {
  const type = points[0].temporal ? "time" : textIn(element, "x-scale") === "log" ? "log" : "linear";
  return inferAxis({ x: { type, zone: wordIn<TimeZone>(element, "time-zone", ["utc", "local"]) }, points });
}
