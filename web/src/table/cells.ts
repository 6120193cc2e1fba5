import { dateParser } from "./dates.js";
import { parseSpelledNumber } from "./numbers.js";
import type { Cell, ColumnType } from "./types.js";

const MISSING = /^(?:|#?n\/?a|n\.a\.?|<na>|nan|nat|null|none|nil|missing|\\n|\?|:|\.{1,3}|…|[-–—]{1,3})$/i;

export function textOf(cell: Cell): string {
  if (typeof cell === "string") return cell.trim();
  if (cell instanceof Date) return cell.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  return String(cell ?? "");
}

export function isFilled(cell: Cell): boolean {
  return typeof cell === "string" ? cell.trim() !== "" : cell !== null && cell !== undefined;
}

/** Whether trimmed text is one of the ways to write "no value" among numbers or dates. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** What a cell could be, taken alone. A number wins over a date. */
export function kindOf(cell: Cell): ColumnType | "missing" {
  if (typeof cell === "number" || typeof cell === "boolean") return "number";
  if (cell instanceof Date) return "date";
  const text = textOf(cell);
  if (isMissing(text)) return "missing";
  if (!/[\d０-９]|^(?:true|false)$/i.test(text)) return "text";
  const isRead = (value: number): boolean => !Number.isNaN(value);
  if (isRead(parseSpelledNumber(text, ".")) || isRead(parseSpelledNumber(text, ","))) return "number";
  const isDate = isRead(dateParser("day-first")(text)) || isRead(dateParser("month-first")(text));
  return isDate ? "date" : "text";
}

export function isValue(cell: Cell): boolean {
  const kind = kindOf(cell);
  return kind === "number" || kind === "date";
}

/** The type of most cells, so that a few stray words do not change it. */
export function commonType(cells: readonly Cell[]): ColumnType {
  const counts = { number: 0, date: 0, text: 0, missing: 0 };
  const words = new Set<string>();
  for (const cell of cells) {
    const kind = kindOf(cell);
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
