import { type DateContext, dateParser } from "./dates.js";
import { parseSpelledNumber } from "./numbers.js";
import type { Cell, ColumnType } from "./types.js";

const MISSING = /^(?:|#?n\/?a|n\.a\.?|<na>|nan|nat|null|none|nil|missing|\\n|\?|:|\.{1,3}|…|[-–—]{1,3})$/i;

/** Eurostat's letters, which come in alphabetical order; a capital; a footnote; or a reference mark. */
const FLAG =
  /(?:\s(?=[a-z])b?c?d?e?f?p?r?s?u?z?|\s[EPR]|(?:\s?\[[^\]]{1,12}\])+|\s?\([a-zA-Z]{1,2}\)|\s?[*†‡]+)$/;
const ATTACHED_FLAG = /(\d[.,]\d+)[eprEPR]$/;

export function textOf(cell: Cell): string {
  if (typeof cell === "string") return cell.trim();
  if (cell instanceof Date) return cell.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  return String(cell ?? "");
}

export function isFilled(cell: Cell): boolean {
  return typeof cell === "string" ? cell.trim() !== "" : cell !== null && cell !== undefined;
}

/** Most values do, which spares them the search for a flag or a mark. */
function endsInDigit(text: string): boolean {
  const code = text.charCodeAt(text.length - 1);
  return code >= 48 && code <= 57;
}

/** Whether trimmed text is one of the ways to write "no value" among numbers or dates. */
export function isMissing(text: string): boolean {
  return !endsInDigit(text) && MISSING.test(text);
}

/** Trimmed text without the flag that follows a value, as in "8.25 p", ": c" and "45%[a]". */
export function withoutFlag(text: string): string {
  if (endsInDigit(text)) return text;
  return text.length > 80 ? text : text.replace(FLAG, "").replace(ATTACHED_FLAG, "$1").trim() || text;
}

/** What a cell could be, taken alone. A number wins over a date. */
export function kindOf(cell: Cell, context?: DateContext): ColumnType | "missing" {
  if (typeof cell === "number" || typeof cell === "boolean") return "number";
  if (cell instanceof Date) return "date";
  const text = withoutFlag(textOf(cell));
  if (isMissing(text)) return "missing";
  if (!/[\d０-９]|^(?:true|false)$/i.test(text)) return "text";
  const isRead = (value: number): boolean => !Number.isNaN(value);
  if (isRead(parseSpelledNumber(text, ".")) || isRead(parseSpelledNumber(text, ","))) return "number";
  const isDate =
    isRead(dateParser("day-first", context)(text)) || isRead(dateParser("month-first", context)(text));
  return isDate ? "date" : "text";
}

export function isValue(cell: Cell): boolean {
  const kind = kindOf(cell);
  return kind === "number" || kind === "date";
}

/** The type of most cells, so that a few stray words do not change it. */
export function commonType(cells: readonly Cell[], context?: DateContext): ColumnType {
  const counts = { number: 0, date: 0, text: 0, missing: 0 };
  const words = new Set<string>();
  const kinds = new Map<Cell, keyof typeof counts>();
  for (const cell of cells) {
    const kind = kinds.get(cell) ?? kindOf(cell, context);
    kinds.set(cell, kind);
    counts[kind]++;
    if (kind === "text") words.add(textOf(cell));
  }
  const values = counts.number + counts.date;
  // One word said again and again, such as "suppressed", is a mark among numbers.
  const isMarked = words.size === 1 && values >= 10;
  if (counts.text > values && !isMarked) return "text";
  return counts.date > counts.number ? "date" : "number";
}

export function count<Item>(items: readonly Item[], test: (item: Item, index: number) => boolean): number {
  return items.filter(test).length;
}

/** The most frequent number; of equally frequent ones, the greatest. */
export function mode(numbers: readonly number[]): number {
  const frequency = (number: number): number => count(numbers, (other) => other === number);
  return [...new Set(numbers)].sort((a, b) => frequency(b) - frequency(a) || b - a)[0] ?? 0;
}
