// Dates that one cell shows by itself, given the order of its numbers. forms.ts has those that take a column.
import { parseIsoDate, utcDay } from "../input/text.js";
import { englishMonth, type MonthOf, wordsOf } from "./months.js";
import { isSerialDay, serialTime } from "./serial-days.js";

export type DateOrder = "day-first" | "month-first" | "year-first";

/** What a column's reader has to know of its dates, besides their values. */
export type Trait = "range" | "short year" | "year" | "quarter" | "month";

export interface DateContext {
  monthOf: MonthOf;
  /** Gathers an example of each trait. */
  traits: Map<Trait, string>;
}

/** As much of a date as some text gives. The year is as written, since it may lack its century. */
interface Fields {
  year?: string;
  month?: number;
  day?: number;
}

export const DAY = 86_400_000;
const CLOCK =
  /^(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.? ?m\.?)? ?(?:z|utc|gmt)? ?([+-]\d\d(?::?\d\d)?)?(?: \([a-z ]+\))?$/;
const RANGE_MARK = / ?[–—−~] ?| (?:-|to|through|bis|au|al) |\/(?=\d{4}-)/;
const MAX_REMEMBERED = 100_000;

/** Two digits stand for 1969 to 2068, as in POSIX, until their column shows otherwise. */
export function fullYear(digits = ""): number {
  const year = Number(digits);
  if (digits.length === 4) return year;
  return digits.length === 2 ? year + (year < 69 ? 2000 : 1900) : NaN;
}

/** The Monday of an ISO week, or NaN if the year has no such week. */
export function isoWeek(year: number, week: number): number {
  const fourth = utcDay(year, 1, 4);
  const monday = fourth + (7 * (week - 1) - ((new Date(fourth).getUTCDay() + 6) % 7)) * DAY;
  return new Date(monday + 3 * DAY).getUTCFullYear() === year ? monday : NaN;
}

function numericFields(text: string, order: DateOrder): Fields | undefined {
  let match;
  if ((match = /^(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d))?\.?$/.exec(text))) {
    const [, first, , second, last] = match;
    if (order === "year-first") return { year: first, month: +second, day: +last };
    const [day, month] = order === "day-first" ? [first, second] : [second, first];
    return { year: last, month: +month, day: +day };
  }
  if ((match = /^(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?$/.exec(text))) {
    return { year: match[1], month: +match[3], day: +match[4] };
  }
  match =
    /^(\d{4})(\d\d)(\d\d)$/.exec(text) ??
    /^(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?$/.exec(text) ??
    /^(\d{4})(?:[-/m]|[- ]m)(\d\d?)$/.exec(text);
  if (match) return { year: match[1], month: +match[2], day: match[3] ? +match[3] : undefined };
  if ((match = /^(\d\d?)[-/](\d{4})$/.exec(text))) return { year: match[2], month: +match[1] };
  return undefined;
}

function namedFields(text: string, monthOf: MonthOf): Fields | undefined {
  const numbers: string[] = text.match(/\d+/g) ?? [];
  if (numbers.length > 2 || /[^-/.,'’\u05f3\u0970 \d\p{L}\p{M}]/u.test(text)) return undefined;
  // In "10-12 Jan" and "Jan 10-12" both numbers are days. In "Jan-10-12" the second is a year.
  if (/\d[-/]\d/.test(text) && !/^\p{L}+[-/]\d/u.test(text)) return undefined;
  const [day, year] = numbers[0]?.length === 4 ? [numbers[1], numbers[0]] : numbers;
  if (day?.length > 2 || (year && !/^(?:\d\d|1[5-9]\d\d|2[01]\d\d)$/.test(year))) return undefined;
  const months = wordsOf(text).map(monthOf);
  const [month, ...others] = months.filter((number) => number !== 0);
  if (months.includes(undefined) || others.length > 0) return undefined;
  return { year, month, day: day ? +day : undefined };
}

function startOf({ year, month = NaN, day = 1 }: Fields): number {
  return utcDay(fullYear(year), month, day);
}

/** Each end lends the other what it lacks, as in "28 Dec – 3 Jan 2024" and "Jan 10–12, 2024". */
function middleOf(first: Fields, last: Fields): number {
  if ((first.day === undefined) !== (last.day === undefined)) return NaN;
  const [firstMonth = NaN, lastMonth = NaN] = [first.month ?? last.month, last.month ?? first.month];
  const turn = firstMonth > lastMonth ? 1 : 0;
  const firstYear = first.year ? fullYear(first.year) : fullYear(last.year) - turn;
  const lastYear = last.year ? fullYear(last.year) : firstYear + turn;
  const start = utcDay(firstYear, firstMonth, first.day ?? 1);
  const end =
    last.day === undefined ? Date.UTC(lastYear, lastMonth, 0) : utcDay(lastYear, lastMonth, last.day);
  return start <= end ? (start + end) / 2 : NaN;
}

function tidy(text: string): string {
  return text.toLowerCase().replace(/\s+/g, " ");
}

function parseDay(written: string, order: DateOrder, { monthOf, traits }: DateContext): number {
  const text = tidy(written).replace(/,? (?:at )?$|(\d)t$/, "$1");
  const fieldsOf = (part: string): Fields => numericFields(part, order) ?? namedFields(part, monthOf) ?? {};
  const noted = (trait: Trait, time: number): number => {
    if (!Number.isNaN(time) && !traits.has(trait)) traits.set(trait, written);
    return time;
  };
  if (isSerialDay(text)) return serialTime(Number(text.replace(",", ".")));
  if (/^\d{4}$/.test(text)) return noted("year", utcDay(+text, 1, 1));
  let match;
  if ((match = /^(\d{4})[- ]?q([1-4])$/.exec(text) ?? /^(?=q[1-4][- /]?(\d{4})$)q(\d)/.exec(text))) {
    return noted("quarter", utcDay(+match[1], 3 * +match[2] - 2, 1));
  }
  if ((match = /^(\d{4})[- ]?w(\d\d?)(?:-([1-7]))?$/.exec(text))) {
    return isoWeek(+match[1], +match[2]) + (+(match[3] ?? 1) - 1) * DAY;
  }
  const fields = fieldsOf(text);
  if (fields.year && fields.month) {
    if (fields.year.length === 2) noted("short year", startOf(fields));
    return fields.day === undefined ? noted("month", startOf(fields)) : startOf(fields);
  }
  const ends = text.split(RANGE_MARK.test(text) ? RANGE_MARK : "-").map((end) => end.trim());
  // An end that is no date must not borrow the whole of one.
  const [first, last] = ends.map(fieldsOf);
  const isRange = ends.length === 2 && [first, last].every(({ month, day }) => month ?? day);
  return isRange ? noted("range", middleOf(first, last)) : NaN;
}

/** Milliseconds from UTC midnight. */
function parseClock(text: string): number {
  const [, hour, minute, second = "00", fraction = "", half, offset = ""] = CLOCK.exec(tidy(text)) ?? [];
  if (!hour || (half && +hour > 12)) return NaN;
  const hours = half ? (+hour % 12) + (half === "p" ? 12 : 0) : +hour;
  return parseIsoDate(`1970-01-01T${String(hours).padStart(2, "0")}:${minute}:${second}${fraction}${offset}`);
}

export function remembering(parse: (text: string) => number): (text: string) => number {
  const known = new Map<string, number>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === MAX_REMEMBERED) known.clear();
      // A copy, because a slice would keep alive the whole text that it was cut from.
      const copy = [...text].join("");
      known.set(copy, (value = parse(copy)));
    }
    return value;
  };
}

/**
 * A reader of dates as people write them, which gives epoch milliseconds (UTC unless there is an offset) or
 * NaN. A large file repeats its days and its times of day, so it parses each once.
 */
export function dateParser(
  order: DateOrder,
  context: DateContext = { monthOf: englishMonth, traits: new Map() },
): (text: string) => number {
  const dayOf = remembering((text) => parseDay(text, order, context));
  const clockOf = remembering(parseClock);
  return (text) => {
    if (text.length > 80) return NaN;
    const colon = text.indexOf(":");
    if (colon < 0) return dayOf(text);
    const clockAt = text[colon - 2] >= "0" && text[colon - 2] <= "9" ? colon - 2 : colon - 1;
    return dayOf(text.slice(0, clockAt)) + clockOf(text.slice(clockAt));
  };
}
