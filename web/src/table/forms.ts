// Ways of writing that no one cell gives away. "202012", "Jan-19" and "2001/02" each mean several things, so
// a column is read in such a form only where its cells, their order and its name support that.
import { pairs } from "d3-array";
import { show } from "../errors.js";
import { parseIsoDate, utcDay } from "../input/text.js";
import { count } from "./cells.js";
import { type DateContext, dateParser, fullYear, isoWeek } from "./dates.js";
import { wordsOf } from "./months.js";
import { isEven, isMonotonic, spanOf } from "./spacing.js";
import type { ColumnType, TableOptions } from "./types.js";

type Parse = (text: string) => number;

export interface Sample {
  name: string;
  /** The distinct cells that hold a digit, in the file's order. */
  texts: string[];
  /** Whether the option types asks for dates. */
  wantsDates: boolean;
  dateOrder: TableOptions["dateOrder"];
  context: DateContext;
}

export interface Form {
  type: ColumnType;
  parse?: Parse;
  unit?: string;
  /** What the user is told, after the column's name. */
  remark?: string;
}

const DATE_NAME = /dat[eu]|day|time|period|month|monat|maand|mois|fecha|yy|^(?:data|mes|mese|tid|dato)$/i;
const WEEK_NAME = /week|woche|semaine|semana|settimana|vecka|(?:\b|_)(?:wk|kw|uge|uke)(?:\b|_)/i;
const COMPACT = /^(1[6-9]\d\d|2[01]\d\d)(\d\d)(?:(\d\d)(?:[T ]?(\d\d)(\d\d)?(\d\d)?Z?)?)?$/;
const YEAR_AND_NUMBER = /^(1[6-9]\d\d|2[01]\d\d)(?:[-/]|(?=\d\d))(\d\d?)$/;
const THREE_PAIRS = /^\d\d([-/.])\d\d\1\d\d(?!\d)/;
const WORD_AND_NUMBER = /^[\p{L}\p{M}]+\.?[- /]?['’]?(\d\d?)$|^(\d\d?)[- /]?[\p{L}\p{M}]+\.?$/u;
const CLOCK = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?(?:\s?([ap])\.?m\.?)?$/i;

/** Whether a cell's form turns on cells that may lie far below it, as in a panel that is sorted by time. */
export function needsLongSample(text: string): boolean {
  return /^\d{4}[-/]\d\d$/.test(text) || THREE_PAIRS.test(text) || WORD_AND_NUMBER.test(text);
}

/** Whether the test holds, but for the odd cell that will be reported as a stray. */
function holdsFor(texts: string[], test: (text: string) => boolean): boolean {
  let allowed = texts.length / 10;
  return texts.every((text) => test(text) || --allowed >= 0);
}

function reads(texts: string[], parse: Parse): boolean {
  return holdsFor(texts, (text) => !Number.isNaN(parse(text)));
}

function parserOf(pattern: RegExp, read: (...fields: string[]) => number): Parse {
  return (text) => {
    const match = pattern.exec(text);
    return match ? read(...match.slice(1)) : NaN;
  };
}

/** "2001/02" is a financial year or a season, and the file does not say on which day that begins. */
function spansOfYears({ name, texts, wantsDates }: Sample): Form | undefined {
  const parse = parserOf(/^(\d{4})[-/–](\d{4}|\d\d)$/, (year, next) =>
    String(+year + 1).endsWith(next) ? utcDay(+year + 1, 1, 1) : NaN,
  );
  const isTelling = texts.length > 1 || texts[0].includes("/") || /year|season/i.test(name);
  if (!isTelling || !reads(texts, parse)) return undefined;
  const remark = `holds spans of years such as ${show(texts[0])}. Each was read as its middle.`;
  return wantsDates ? { type: "date", parse, remark } : { type: "text" };
}

/** "2024-07" and "202407" are weeks where their numbers run past 12. */
function weeks({ name, texts, wantsDates }: Sample): Form | undefined {
  const parse = parserOf(YEAR_AND_NUMBER, (year, week) => isoWeek(+year, +week));
  if (!reads(texts, parse)) return undefined;
  if (WEEK_NAME.test(name)) return { type: "date", parse };
  const late = new Set(texts.map((text) => Number(YEAR_AND_NUMBER.exec(text)?.[2])).filter((n) => n > 12));
  const spansYears = new Set(texts.map((text) => text.slice(0, 4))).size > 1;
  const isDate = wantsDates || (DATE_NAME.test(name) && spansYears) || /[-/]/.test(texts[0]);
  const remark = `has ${show(texts[0])} and the like, which run past 12: they were read as ISO weeks.`;
  return isDate && late.size > 1 ? { type: "date", parse, remark } : undefined;
}

const DATES_IN_DIGITS = [
  parserOf(COMPACT, (year, month, day = "01", hour = "00", minute = "00", second = "00") =>
    parseIsoDate(`${year}-${month}-${day}T${hour}:${minute}:${second}`),
  ),
  parserOf(/^(\d\d?)\.(1[89]\d\d|20\d\d)$/, (month, year) => utcDay(+year, +month, 1)),
  // A spreadsheet writes October's 1871.10 as 1871.1.
  parserOf(/^(1[6-9]\d\d|20\d\d)\.(\d\d|1)$/, (year, month) => utcDay(+year, +month.padEnd(2, "0"), 1)),
];

/** "202012" and "01.2023" are numbers, unless the name says otherwise or they run evenly only as dates. */
function datesInDigits({ name, texts, wantsDates }: Sample): Form | undefined {
  const parse = DATES_IN_DIGITS.find((each) => reads(texts, each));
  if (!parse) return undefined;
  const isNamed = wantsDates || DATE_NAME.test(name);
  const isPadded = texts.some((text) => /^0\d\./.test(text));
  const numbers = texts.map(Number);
  const hasJumps = spanOf(numbers) > 2 * numbers.length || texts[0].includes(".");
  return isNamed || isPadded || (hasJumps && isEven(texts.map(parse), 13))
    ? { type: "date", parse }
    : undefined;
}

/** In "Jan-19" the number is a year if it is no day, or if the months turn while it stays. */
function monthsOfShortYears({ texts, wantsDates, context }: Sample): Form | undefined {
  const numberOf = (text: string): string => /\d+/.exec(text)?.[0] ?? "";
  const monthOf = (text: string): number => context.monthOf(wordsOf(text)[0]) || NaN;
  if (!holdsFor(texts, (text) => WORD_AND_NUMBER.test(text)) || (texts.length < 2 && !wantsDates))
    return undefined;
  const parse: Parse = (text) =>
    WORD_AND_NUMBER.test(text) ? utcDay(fullYear(numberOf(text)), monthOf(text), 1) : NaN;
  if (!reads(texts, parse)) return undefined;
  const numbers = texts.map(numberOf);
  const isYear =
    texts.some((text, i) => /['’]/.test(text) || +numbers[i] > 31 || +numbers[i] === 0) ||
    count(pairs(numbers), ([number, next]) => number === next) >= numbers.length / 2 ||
    (new Set(numbers).size < 20 && isEven(texts.map(parse), 13) && texts.length > new Set(numbers).size);
  if (!isYear && !wantsDates) return undefined;
  context.traits.set("short year", texts[0]);
  return { type: "date", parse };
}

function daysOfNoYear({ texts, wantsDates, context }: Sample): Form | undefined {
  const parse = dateParser("day-first", { monthOf: context.monthOf, traits: new Map() });
  const lacksYear = (text: string): boolean =>
    /\p{L}{3}/u.test(text) && Number.isNaN(parse(text)) && !Number.isNaN(parse(`${text} 2024`));
  // Tables of polls give each year a row of its own.
  const days = texts.filter((text) => !/^\d{4}$/.test(text));
  if (wantsDates || days.length <= texts.length / 2 || !holdsFor(days, lacksYear)) return undefined;
  return { type: "text", remark: `was kept as text: ${show(days[0])} and the like do not show their year.` };
}

/** A year of two digits comes last, unless "24-03-10" and its neighbours lie far closer with it first. */
function yearsFirst({ texts, dateOrder, context }: Sample): Form | undefined {
  const parse = dateParser("year-first", context);
  if (dateOrder || !holdsFor(texts, (text) => THREE_PAIRS.test(text)) || !reads(texts, parse))
    return undefined;
  const rivals = [dateParser("day-first"), dateParser("month-first")].filter((each) => reads(texts, each));
  if (rivals.length === 0) return { type: "date", parse };
  const times = texts.map(parse);
  const others = rivals.map((each) => texts.map(each));
  if (texts.length < 6 || others.some((other) => spanOf(other) < 4 * spanOf(times))) return undefined;
  const order = (each: number[]): number => 2 * Number(isEven(each)) + Number(isMonotonic(each));
  const lead = order(times) - Math.max(...others.map(order));
  if (lead > 0) return { type: "date", parse };
  // Yearly figures are dated on a month's first or last day.
  if (lead < 0 || /^(?:01|30|31)/.test(texts[0])) return undefined;
  const remark = `was kept as text: ${show(texts[0])} may have its year first or last. Set the option dateOrder.`;
  return { type: "text", remark };
}

/** Times of day and durations are numbers of hours. "25:30" and "3:45.2" have no hours, but minutes. */
function clocks({ texts, wantsDates }: Sample): Form | undefined {
  if (wantsDates || !holdsFor(texts, (text) => CLOCK.test(text))) return undefined;
  const short = texts.filter((text) => /^[^:]+:[^:]+$/.test(text));
  const inMinutes = short.some((text) => /:\d\d[.,]\d/.test(text) || parseInt(text) > 24);
  const parse = parserOf(CLOCK, (sign, first, second, third, fraction = "", half) => {
    const hours = half ? (+first % 12) + (/p/i.test(half) ? 12 : 0) : +first;
    const parts = inMinutes && !third ? [0, +first, +second] : [hours, +second, +(third ?? 0)];
    const seconds = 3600 * parts[0] + 60 * parts[1] + parts[2] + Number(`0${fraction.replace(",", ".")}`);
    return (sign ? -seconds : seconds) / (inMinutes ? 60 : 3600);
  });
  const isInDoubt = inMinutes || (short.length > 0 && short.length < texts.length);
  const parts = inMinutes ? "minutes and seconds" : "hours and minutes";
  const remark = isInDoubt ? `has ${show(short[0])} and the like, which were read as ${parts}.` : undefined;
  return { type: "number", parse, unit: inMinutes ? "min" : "h", remark };
}

const FORMS = [spansOfYears, weeks, datesInDigits, monthsOfShortYears, daysOfNoYear, yearsFirst, clocks];

/** The first form that the column supports, if any does. */
export function formOf(sample: Sample): Form | undefined {
  for (const form of FORMS) {
    const found = form(sample);
    if (found) return found;
  }
  return undefined;
}
