// Rows that sum up a table, and are no observations.
import { maxIndex, sum } from "d3-array";
import { show } from "../errors.js";
import { count, textOf } from "./cells.js";
import type { Cell, Table } from "./types.js";

const TOTAL =
  /^(?:(?:grand )?tota(?:ls?|al|le|lt)|sum|summe|(?:ins)?gesamt|average|mean)(?::|\s*[([,–-].*| (?:all|for|of)\b.*)?$/i;
/** Longer tables come from programs, which add no totals. */
const MAX_ROWS = 10_000;

export function isTotal(record: Cell[]): boolean {
  return TOTAL.test(record.map(textOf).find(Boolean) ?? "");
}

/** A warning of a row that is the sum of the others, whatever its label. It might be data, so it stays. */
export function hiddenTotals({ columns, rowCount }: Table): string[] {
  const [labels, ...rest] = columns;
  if (rowCount > MAX_ROWS) return [];
  for (const { name, type, values } of rest) {
    if (type !== "number" || count([...values], (value) => value > 0) < 5) continue;
    const index = maxIndex(values);
    const label = labels.values[index];
    const isSum = Math.abs(sum(values) / values[index] - 2) < 1e-4;
    if (!isSum || Number.isFinite(label)) continue;
    const row = label ? `The row ${show(label)}` : `Row ${index + 1} of the data`;
    return [`${row} looks like a total, as its ${show(name)} is the sum of the others. It was kept.`];
  }
  return [];
}
