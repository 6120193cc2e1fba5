import { parseIsoDate, utcDay } from "../input/text.js";
import { isSerialDay, serialTime } from "./serial-days.js";

export type DateOrder = "day-first" | "month-first";

const MONTHS = "january february march april may june july august september october november december";
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const CLOCK =
  /^(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)? ?([+-]\d\d(?::?\d\d)?)?(?: \([a-z ]+\))?$/;
const MAX_REMEMBERED = 100_000;

/** From 1, or NaN. Three letters or more name a month. */
function monthNumber(word: string): number {
  const index = MONTHS.split(" ").findIndex((name) => name.startsWith(word));
  return word.length < 3 || index < 0 ? NaN : index + 1;
}

/** Two digits stand for 1969 to 2068, as in POSIX. */
function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length === 4) return year;
  return digits.length === 2 ? year + (year < 69 ? 2000 : 1900) : NaN;
}

function parseNumericDay(text: string, order: DateOrder): number {
  let match;
  if ((match = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text))) return utcDay(+match[1], +match[3], +match[4]);
  if ((match = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/.exec(text))) {
    const [day, month] = order === "day-first" ? [match[1], match[3]] : [match[3], match[1]];
    return utcDay(fullYear(match[4]), +month, +day);
  }
  if ((match = /^(\d{4})(\d\d)(\d\d)$/.exec(text))) return utcDay(+match[1], +match[2], +match[3]);
  if ((match = /^(\d{4})年(\d\d?)月(\d\d?)日$/.exec(text))) return utcDay(+match[1], +match[2], +match[3]);
  if ((match = /^(\d{4})(?:[-/m](\d\d?))?$/.exec(text))) return utcDay(+match[1], +(match[2] ?? 1), 1);
  if ((match = /^(\d\d?)[-/](\d{4})$/.exec(text))) return utcDay(+match[2], +match[1], 1);
  if ((match = /^(\d{4})[- ]?q([1-4])$/.exec(text))) return utcDay(+match[1], 3 * +match[2] - 2, 1);
  if ((match = /^q([1-4])[- /]?(\d{4})$/.exec(text))) return utcDay(+match[2], 3 * +match[1] - 2, 1);
  return isSerialDay(text) ? serialTime(Number(text.replace(",", "."))) : NaN;
}

function parseNamedDay(text: string): number {
  const words = text.replace(/(\d)(?:st|nd|rd|th)\b(?: of)?/, "$1").match(/[a-z]+|\d+|[^-/., ]/g) ?? [];
  const monthAt = words.findIndex((word) => monthNumber(word) > 0);
  const numbers = words.filter((_, i) => i !== monthAt);
  if (monthAt < 0 || !numbers.every((word) => /^\d+$/.test(word))) return NaN;
  const month = monthNumber(words[monthAt]);
  // "Jan-24" could be a month or a day, so a year alone needs its four digits.
  if (numbers.length === 1) return numbers[0].length === 4 ? utcDay(+numbers[0], month, 1) : NaN;
  if (numbers.length !== 2) return NaN;
  const [day, year] = numbers[0].length === 4 ? numbers.reverse() : numbers;
  return utcDay(fullYear(year), month, +day);
}

function tidy(text: string): string {
  return text.toLowerCase().replace(/\s+/g, " ");
}

function parseDay(text: string, order: DateOrder): number {
  const day = tidy(text).replace(/,? (?:at )?$|(\d)t$/, "$1");
  const time = parseNumericDay(day, order);
  return Number.isNaN(time) ? parseNamedDay(day.replace(WEEKDAY, "")) : time;
}

/** Milliseconds from UTC midnight. */
function parseClock(text: string): number {
  const [, hour, minute, second = "00", fraction = "", half, offset = ""] = CLOCK.exec(tidy(text)) ?? [];
  if (!hour || (half && +hour > 12)) return NaN;
  const hours = half ? (+hour % 12) + (half === "p" ? 12 : 0) : +hour;
  return parseIsoDate(`1970-01-01T${String(hours).padStart(2, "0")}:${minute}:${second}${fraction}${offset}`);
}

function remembering(parse: (text: string) => number): (text: string) => number {
  const known = new Map<string, number>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === MAX_REMEMBERED) known.clear();
      // A copy, because a slice would keep alive the whole text that it was cut from.
      known.set([...text].join(""), (value = parse(text)));
    }
    return value;
  };
}

/**
 * A reader of dates as people write them, which gives epoch milliseconds (UTC unless there is an offset) or
 * NaN. A large file repeats its days and its times of day, so it parses each once.
 */
export function dateParser(order: DateOrder): (text: string) => number {
  const dayOf = remembering((text) => parseDay(text, order));
  const clockOf = remembering(parseClock);
  return (text) => {
    if (text.length > 80) return NaN;
    const colon = text.indexOf(":");
    if (colon < 0) return dayOf(text);
    const clockAt = text[colon - 2] >= "0" && text[colon - 2] <= "9" ? colon - 2 : colon - 1;
    return dayOf(text.slice(0, clockAt)) + clockOf(text.slice(clockAt));
  };
}
