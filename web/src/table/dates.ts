import { parseIsoDate, utcDay } from "../input/text.js";

export type DateOrder = "day-first" | "month-first";

const MONTHS = "january february march april may june july august september october november december";
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const CLOCK =
  /(?:,? (?:at )?|t)(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)? ?([+-]\d\d(?::?\d\d)?)?(?: \([a-z ]+\))?$/;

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
    const [, first, separator, second, year] = match;
    // No country writes the month first with points.
    const dayFirst = order === "day-first" || (separator === "." && +second <= 12);
    return dayFirst ? utcDay(fullYear(year), +second, +first) : utcDay(fullYear(year), +first, +second);
  }
  if ((match = /^(\d{4})(\d\d)(\d\d)$/.exec(text))) return utcDay(+match[1], +match[2], +match[3]);
  if ((match = /^(\d{4})年(\d\d?)月(\d\d?)日$/.exec(text))) return utcDay(+match[1], +match[2], +match[3]);
  if ((match = /^(\d{4})(?:[-/m](\d\d?))?$/.exec(text))) return utcDay(+match[1], +(match[2] ?? 1), 1);
  if ((match = /^(\d\d?)[-/](\d{4})$/.exec(text))) return utcDay(+match[2], +match[1], 1);
  if ((match = /^(\d{4})[- ]?q([1-4])$/.exec(text))) return utcDay(+match[1], 3 * +match[2] - 2, 1);
  if ((match = /^q([1-4])[- /]?(\d{4})$/.exec(text))) return utcDay(+match[2], 3 * +match[1] - 2, 1);
  return NaN;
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

/** Milliseconds from UTC midnight. */
function parseClock([, hour, minute, second = "00", fraction = "", half, offset = ""]: string[]): number {
  if (half && +hour > 12) return NaN;
  const hours = half ? (+hour % 12) + (half === "p" ? 12 : 0) : +hour;
  return parseIsoDate(`1970-01-01T${String(hours).padStart(2, "0")}:${minute}:${second}${fraction}${offset}`);
}

// Rows that follow each other mostly share their day.
let last = { text: "", order: "", time: NaN };

function parseDay(text: string, order: DateOrder): number {
  if (text !== last.text || order !== last.order) {
    const time = parseNumericDay(text, order);
    last = { text, order, time: Number.isNaN(time) ? parseNamedDay(text.replace(WEEKDAY, "")) : time };
  }
  return last.time;
}

/** Epoch milliseconds of a date as people write it, UTC unless it has an offset; or NaN. */
export function parseSpelledDate(text: string, order: DateOrder): number {
  if (text.length > 80) return NaN;
  const plain = text.toLowerCase().replace(/\s\s+|[^\S ]/g, " ");
  const clock = plain.includes(":") ? CLOCK.exec(plain) : null;
  return clock ? parseDay(plain.slice(0, clock.index), order) + parseClock(clock) : parseDay(plain, order);
}
