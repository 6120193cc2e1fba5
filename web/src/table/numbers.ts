import { parseNumber } from "../input/text.js";

export type DecimalMark = "." | ",";

const POWERS_OF_TEN = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
const [SPACE, MINUS, POINT, ZERO, UPPER_E, LOWER_E] = [32, 45, 46, 48, 69, 101];

/**
 * Digits with at most a minus, one decimal mark (given by its character code) and an exponent; else NaN.
 * Nearly every cell of a large file is such a number, so this avoids regular expressions.
 * With `isGrouped`, any other character is taken for a separator of thousands.
 */
export function parseDigits(text: string, mark: number, isGrouped = false): number {
  let i = 0;
  while (i < text.length && text.charCodeAt(i) === SPACE) i++;
  const sign = i < text.length && text.charCodeAt(i) === MINUS ? -1 : 1;
  let whole = 0;
  let digits = 0;
  let digitsBeforeMark = -1;
  for (i += sign < 0 ? 1 : 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) {
      whole = whole * 10 + (code - ZERO);
      digits++;
    } else if (code === mark && digitsBeforeMark < 0) digitsBeforeMark = digits;
    else if (mark === POINT && (code === LOWER_E || code === UPPER_E)) return Number(text);
    else if (!isGrouped) return NaN;
  }
  if (digits === 0) return NaN;
  const decimals = digitsBeforeMark < 0 ? 0 : digits - digitsBeforeMark;
  // Up to 15 digits both terms are exact, so the quotient is correctly rounded.
  if (digits <= 15) return (sign * whole) / POWERS_OF_TEN[decimals];
  return mark === POINT && !isGrouped
    ? Number(text)
    : sign * Number(`${text.replace(/\D/g, "")}e-${decimals}`);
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
  return text[0] === "$" ? "$" : UNIT.exec(text)?.[0];
}

function parseUnsigned(text: string, mark: DecimalMark): number {
  if (GROUPED[mark].test(text)) return parseDigits(text, mark.charCodeAt(0), true);
  if (/^[+-]/.test(text) || (mark === "," && text.includes("."))) return NaN;
  return parseNumber(text.replace(mark, "."));
}

function parseSigned(text: string, mark: DecimalMark): number {
  const plain = parseDigits(text, mark.charCodeAt(0));
  if (!Number.isNaN(plain)) return plain;
  if (/^\d.*\d$/.test(text)) return parseUnsigned(text, mark);
  // Accounts put a negative number in brackets, or its minus last.
  const negative = /^[-−–](.+)$|^\((.+)\)$|^(.+)-$/.exec(text);
  if (negative) return -parseUnsigned((negative[1] ?? negative[2] ?? negative[3]).trim(), mark);
  return parseUnsigned(text.replace(/^\+/, ""), mark);
}

function withoutUnit(text: string, unit: string): string {
  const at = text.indexOf(unit);
  const before = text.slice(0, at).trim();
  const after = text.slice(at + unit.length).trim();
  return before && after && /\d/.test(before) && /\d/.test(after) ? text : before + after;
}

/** A number as people write it, such as "$1,234.50", "−3,5 %" or "(12)"; or NaN. */
export function parseSpelledNumber(text: string, mark: DecimalMark): number {
  if (text.length > 400) return NaN;
  const unit = unitOf(text);
  const value = parseSigned(unit ? withoutUnit(text, unit) : text, mark);
  if (Number.isFinite(value)) return value;
  if (/^(?:true|false)$/i.test(text)) return Number(text.length === 4);
  // East Asian keyboards type full-width digits. Superscripts must not be normalised with them.
  const narrow = text.replace(/[！-～]/g, (character) => character.normalize("NFKC"));
  return narrow === text ? NaN : parseSpelledNumber(narrow, mark);
}
