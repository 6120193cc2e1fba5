import { parseNumber } from "../input/text.js";

export type DecimalMark = "." | ",";

const POWERS_OF_TEN = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
const MINUS = 45;
const ZERO = 48;

/**
 * Digits with at most a minus and one decimal mark, given by its character code; NaN for anything else.
 * Nearly every cell of a large file is such a number, so this avoids regular expressions.
 */
export function parseDigits(text: string, mark: number): number {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let whole = 0;
  let markAt = -1;
  for (let i = start; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) whole = whole * 10 + (code - ZERO);
    else if (code === mark && markAt < 0) markAt = i;
    else return NaN;
  }
  const digits = text.length - start - (markAt < 0 ? 0 : 1);
  if (digits === 0) return NaN;
  if (digits > 15) return Number(text[markAt] === "," ? text.replace(",", ".") : text);
  // Up to 15 digits both terms are exact, so the quotient is correctly rounded.
  const value = markAt < 0 ? whole : whole / POWERS_OF_TEN[text.length - 1 - markAt];
  return start ? -value : value;
}

const CURRENCY_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|ZAR|kr\\.?|zł|Kč";
const UNIT = new RegExp(`(?:[A-Z]{1,2}(?=\\$))?\\p{Sc}|[%‰]|${CURRENCY_CODES}`, "u");

// Groups of three, or of two and then three as in India.
const GROUPED = {
  ".": /^[1-9]\d{0,2}(?:([,\s'’])(?:\d{3}\1)*|,(?:\d\d,)+)\d{3}(?:\.\d*)?$/,
  ",": /^[1-9]\d{0,2}([.\s'’])(?:\d{3}\1)*\d{3}(?:,\d*)?$/,
};

/** The percent or currency sign in a number. */
export function unitOf(text: string): string | undefined {
  return UNIT.exec(text)?.[0];
}

function parseUnsigned(text: string, mark: DecimalMark): number {
  if (GROUPED[mark].test(text)) {
    return Number(text.replace(mark === "." ? /[^\d.]/g : /[^\d,]/g, "").replace(",", "."));
  }
  if (/^[+-]/.test(text) || (mark === "," && text.includes("."))) return NaN;
  return parseNumber(text.replace(mark, "."));
}

/** A number as people write it, such as "$1,234.50", "−3,5 %" or "(12)"; or NaN. */
export function parseSpelledNumber(text: string, mark: DecimalMark): number {
  if (text.length > 400) return NaN;
  if (/^(?:true|false)$/i.test(text)) return Number(text.length === 4);
  const unit = UNIT.exec(text);
  if (unit) {
    const before = text.slice(0, unit.index);
    const after = text.slice(unit.index + unit[0].length);
    if (/\d/.test(before) && /\d/.test(after)) return NaN;
    text = before.trim() + after.trim();
  }
  // Accounts put a negative number in brackets, or its minus last.
  const negative = /^[-−–](.+)$|^\((.+)\)$|^(.+)-$/.exec(text);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3]) : text.replace(/^\+/, "");
  const value = parseUnsigned(digits.trim(), mark);
  if (!Number.isFinite(value)) return NaN;
  return negative ? -value : value;
}
