// Spreadsheets count days from 1900, and a date that loses its format shows as that count.
import { extent } from "d3-array";
import type { Stray } from "./types.js";

const YEAR_MS = 366 * 86_400_000;

export const isSerialDay = (text: string): boolean => /^\d{5}(?:[.,]\d+)?$/.test(text);

/** The time of a spreadsheet's serial day, to the second, if it lies between 1927 and 2099; or NaN. */
export function serialTime(day: number): number {
  const [DAYS_TO_1970, SECONDS_A_DAY] = [25_569, 86_400];
  return day >= 10_000 && day < 73_051 ? 1000 * Math.round((day - DAYS_TO_1970) * SECONDS_A_DAY) : NaN;
}

/** 45294 is a number too, but under such a name it is likely a spreadsheet's date that lost its format. */
export function holdsSerialDays(name: string, values: Float64Array): boolean {
  const isSerial = (value: number): boolean => !Number.isNaN(serialTime(value));
  return (
    /(?:\b|_)(?:date|datum)(?:\b|_)/i.test(name) &&
    values.some(isSerial) &&
    values.every((value) => isSerial(value) || Number.isNaN(value))
  );
}

/** Those of a column's serial days that lie too far from its written dates to be dates themselves. */
export function outlyingSerialDays(serials: Stray[], times: Float64Array): Stray[] {
  if (serials.length === 0) return [];
  const written = times.slice();
  for (const { index } of serials) written[index] = NaN;
  const [first, last] = extent(written);
  if (first === undefined) return [];
  const leeway = Math.max(last - first, YEAR_MS);
  return serials.filter(({ index }) => times[index] < first - leeway || times[index] > last + leeway);
}
