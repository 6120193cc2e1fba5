import { type Rule, rule } from "./options.js";

const DAY = 86_400_000;
// The Gregorian calendar's mean year.
const YEAR = 365.2425 * DAY;

const UNITS: Record<string, number> = {
  millisecond: 1,
  ms: 1,
  second: 1000,
  sec: 1000,
  s: 1000,
  minute: 60_000,
  min: 60_000,
  hour: 3_600_000,
  h: 3_600_000,
  day: DAY,
  d: DAY,
  week: 7 * DAY,
  month: YEAR / 12,
  quarter: YEAR / 4,
  year: YEAR,
  decade: 10 * YEAR,
};

/** A length of time, such as "30 days", "1.5 hours" or "year". */
export type Duration = string & {};

/** Milliseconds, or NaN if the text is no duration. */
export function parseDuration(text: string): number {
  const [, count = "1", unit = ""] = /^(\d+\.?\d*|\.\d+)?\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const name = [unit, unit.replace(/s$/, "")].find((candidate) => Object.hasOwn(UNITS, candidate));
  return name === undefined ? NaN : Number(count) * UNITS[name];
}

export const duration: Rule = /* @__PURE__ */ rule(
  'a duration such as "30 days"',
  (value) => typeof value === "string" && parseDuration(value) > 0,
);
