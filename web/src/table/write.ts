import Papa from "papaparse";
import { checkSameLength } from "../input/columns.js";
import { textOf } from "./cells.js";
import type { Cell, ColumnType } from "./types.js";

export interface WritableColumn {
  name: string;
  /** "date" writes epoch milliseconds as ISO 8601. */
  type?: ColumnType;
  values: ArrayLike<Cell>;
}

function toField(cell: Cell, type?: ColumnType): string | number {
  if (typeof cell !== "number") return typeof cell === "string" ? cell : textOf(cell);
  if (Number.isNaN(cell)) return "";
  return type === "date" ? textOf(new Date(Math.round(cell))) : cell;
}

/**
 * CSV with a row of names. Numbers keep every digit, and missing values are blank. Text that a spreadsheet
 * would run as a formula gets a leading apostrophe.
 */
export function writeCsv({ columns }: { columns: readonly WritableColumn[] }): string {
  const [first] = columns;
  for (const { name, values } of columns)
    checkSameLength(name, values.length, first.name, first.values.length);
  const records = Array.from(first?.values ?? [], (_, i) =>
    columns.map(({ values, type }) => toField(values[i], type)),
  );
  const text = Papa.unparse([columns.map(({ name }) => name), ...records], {
    // Papa Parse's own pattern misses a formula of several lines, or one after spaces.
    escapeFormulae: /^(?:\s*[=+\-@]|[\t\r])/,
    quotes: (field) => typeof field === "string" && /[;\t]/.test(field),
  });
  return `${text}\r\n`;
}
