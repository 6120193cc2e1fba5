// What kind of row a record of cells is, taken alone.
import { isFilled, isValue, textOf } from "./cells.js";
import type { Cell } from "./types.js";

/** "#N/A", "#1" and "#" begin rows of data too, so a comment has a space or stands alone. */
export function isComment(record: Cell[]): boolean {
  const [first] = record;
  if (typeof first !== "string" || (first[0] !== "#" && first[0] !== "/")) return false;
  const isErrorValue = /^#(?:N\/A|[A-Z/0]+[!?])\s*$/.test(first);
  return (
    /^(?:#+|\/\/)\s+\S/.test(first) || (record.length === 1 && /^(?:#|\/\/)/.test(first) && !isErrorValue)
  );
}

/** Such as ", by shop": a sentence goes on after its comma with a space. */
export function isProse(record: Cell[]): boolean {
  return /^ \S/.test(String(record[1]));
}

/** Whether a record that begins like a comment has the cells of a row. */
export function isHashRow(record: Cell[], width: number): boolean {
  if (record.length !== width || (width > 1 && extent(record) === 1)) return false;
  return record.some(isValue) || !isProse(record);
}

export function isContent(record: Cell[]): boolean {
  return record.some(isFilled) && !isComment(record);
}

/** The number of cells up to the last that is filled. */
export function extent(record: Cell[]): number {
  return record.findLastIndex(isFilled) + 1;
}

const UNIT =
  /^(?:[[(].*[\])]|[-–%\p{Sc}]|°.?|[kcmµn]?[gmslVAWJN]|\w{1,3}\/\w{1,3}[²³]?|h|min|sec|K|[hk]?Pa|k?Hz|ppm|deg|USD|EUR|UTC|\d+[sdn])$/u;

/** Such as "s, m/s, [°C]" below the names, or the formats "5s, 20d" of the US Geological Survey. */
export function isUnits(record: Cell[]): boolean {
  return record.every((cell) => !isFilled(cell) || (UNIT.test(textOf(cell)) && !isValue(cell)));
}
