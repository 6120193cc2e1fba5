const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const ISO_DATE =
  /^\d{4}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:Z|[+-]\d\d(?::?\d\d)?)?)?)?$/i;
export const DAY = 86_400_000;

/** The number that trimmed text holds, or NaN. Unlike `Number`, it refuses "", "0x1f" and "Infinity". */
export function parseNumber(text: string): number {
  return PLAIN_NUMBER.test(text) ? Number(text) : NaN;
}

/** Epoch milliseconds of a UTC day, or NaN if the calendar has no such day. `month` counts from 1. */
export function utcDay(year: number, month: number, day: number): number {
  // Date.UTC takes the years 0 to 99 for 1900 on. The calendar repeats after 400 years, or 146,097 days.
  const time = Date.UTC(year + 400, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || time < Date.UTC(year + 400, month));
  return exists ? time - 146_097 * DAY : NaN;
}

function digitAt(text: string, index: number): number {
  return text.charCodeAt(index) - 48;
}

/** The two digits at `index`, or `absent` past the end of the text. */
function pairAt(text: string, index: number, absent = 0): number {
  return index < text.length ? 10 * digitAt(text, index) + digitAt(text, index + 1) : absent;
}

/** Milliseconds from UTC midnight, of text that matches ISO_DATE and has a time. */
function isoClock(text: string): number {
  const minute = pairAt(text, 14);
  const second = text[16] === ":" ? pairAt(text, 17) : 0;
  const clock = (pairAt(text, 11) * 60 + minute) * 60 + second;

  let at = text[16] === ":" ? 19 : 16;
  let fraction = 0;
  let scale = 1;
  if (text[at] === "." || text[at] === ",") {
    for (at++; at < text.length && digitAt(text, at) >= 0 && digitAt(text, at) <= 9; at++) {
      if (scale === 1e12) continue;
      fraction = 10 * fraction + digitAt(text, at);
      scale *= 10;
    }
  }
  if (text[at] === " ") at++;
  const zoneHours = pairAt(text, at + 1);
  const zoneMinutes = pairAt(text, text[at + 3] === ":" ? at + 4 : at + 3);
  if (clock > 86_400 || minute > 59 || second > 60 || zoneHours > 23 || zoneMinutes > 59) return NaN;
  const offset = (text[at] === "-" ? -60 : 60) * (zoneHours * 60 + zoneMinutes);
  return (clock - offset) * 1000 + (1000 * fraction) / scale;
}

/** Epoch milliseconds of trimmed ISO 8601 text, or NaN. Unlike `Date.parse`, no offset means UTC. */
export function parseIsoDate(text: string): number {
  // The fields are read by position: capturing them would cost several times as much.
  if (!ISO_DATE.test(text)) return NaN;
  const day = utcDay(100 * pairAt(text, 0) + pairAt(text, 2), pairAt(text, 5), pairAt(text, 8, 1));
  return text.length > 10 ? day + isoClock(text) : day;
}
