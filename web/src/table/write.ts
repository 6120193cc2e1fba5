import Papa from "papaparse";
import { invalidData, show } from "../errors.js";
import { checkSameLength, toList } from "../input/columns.js";
import { isRecord } from "../input/options.js";
import { textOf } from "./cells.js";
import type { Cell, ColumnType } from "./types.js";

export interface WritableColumn {
  name: string;
  /** "date" writes epoch milliseconds as ISO 8601. */
  type?: ColumnType;
  values: Iterable<Cell>;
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
export function writeCsv(table: { columns: readonly WritableColumn[] }): string {
  if (!isRecord(table)) invalidData(`writeCsv takes { columns }, not ${show(table)}.`);
  const columns = Array.from(toList("columns", table.columns), (column, index) => {
    const given: unknown = column;
    if (!isRecord(given)) invalidData(`Column ${index} must be { name, values }, not ${show(given)}.`);
    return {
      name: column.name,
      type: column.type,
      values: toList(`The values of ${show(column.name)}`, column.values),
    };
  });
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
