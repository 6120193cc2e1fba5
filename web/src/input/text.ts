const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const ISO_DATE =
  /^(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:Z|([+-])(\d\d)(?::?(\d\d))?)?)?)?$/i;

/** The number that trimmed text holds, or NaN. Unlike `Number`, it refuses "", "0x1f" and "Infinity". */
export function parseNumber(text: string): number {
  return PLAIN_NUMBER.test(text) ? Number(text) : NaN;
}

/** Epoch milliseconds of a UTC day, or NaN if the calendar has no such day. `month` counts from 1. */
export function utcDay(year: number, month: number, day: number): number {
  const date = new Date(0);
  const time = date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? time : NaN;
}

/** Epoch milliseconds of trimmed ISO 8601 text, or NaN. Unlike `Date.parse`, no offset means UTC. */
export function parseIsoDate(text: string): number {
  const match = ISO_DATE.exec(text);
  if (!match) return NaN;
  const [, year, month, day = 1, hour = 0, minute = 0, second = 0, fraction, sign, ...zone] = match;
  const [zoneHours = 0, zoneMinutes = 0] = zone;
  const clock = (+hour * 60 + +minute) * 60 + +second;
  if (clock > 86_400 || +minute > 59 || +second > 60 || +zoneHours > 23 || +zoneMinutes > 59) return NaN;

  const offset = (sign === "-" ? -60 : 60) * (+zoneHours * 60 + +zoneMinutes);
  const milliseconds = fraction ? Number(`0.${fraction.slice(1)}e3`) : 0;
  return utcDay(+year, +month, +day) + (clock - offset) * 1000 + milliseconds;
}
