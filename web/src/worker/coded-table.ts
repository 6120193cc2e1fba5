import type { Table, TableColumn } from "../table/types.js";
import { type Coded, decode, encode } from "./repeats.js";

const MOST_CODES = 10_000;

/** A table as it crosses from the worker. */
export interface CodedTable extends Table {
  columns: (TableColumn & { coded?: Coded<string> })[];
}

export function encodeTable(table: Table): CodedTable {
  const columns = table.columns.map((column) => {
    if (column.type !== "text") return column;
    const coded = encode(column.values, MOST_CODES);
    return coded ? { ...column, values: [], coded } : column;
  });
  return { ...table, columns };
}

export function decodeTable(table: CodedTable): Table {
  const columns = table.columns.map(({ coded, ...column }) =>
    coded ? { ...column, values: decode(coded) } : column,
  );
  return { ...table, columns: columns as TableColumn[] };
}
