// A table's columns, by the names that an author types.
import { invalidOption, show } from "../errors.js";
import { suggestion } from "../input/options.js";
import { textOf } from "../table/cells.js";
import type { Table, TableColumn } from "../table/types.js";

const MAX_NAMES_LISTED = 30;

export function refuseName(role: string, name: string, known: string[]): never {
  const list = known.slice(0, MAX_NAMES_LISTED).map(show).join(", ");
  const rest = known.length > MAX_NAMES_LISTED ? ` and ${known.length - MAX_NAMES_LISTED} more` : "";
  const advice = `${suggestion(name, known)} The columns are ${list}${rest}.`;
  return invalidOption(`${role} is ${show(name)}, but no column has that name.${advice}`, role);
}

/** The names between commas. The longest stretch that is itself a column's name stays whole. */
export function splitNames(text: string, isColumn: (name: string) => boolean = () => false): string[] {
  if (isColumn(text)) return [text];
  const parts = text.split(",");
  const names = new Set<string>();
  while (parts.length > 0) {
    const joined = (count: number): string => parts.slice(0, count).join(",").trim();
    let count = parts.length;
    while (count > 1 && !isColumn(joined(count))) count--;
    names.add(joined(count));
    parts.splice(0, count);
  }
  if (names.size > 1) names.delete("");
  return [...names];
}

export function findColumn({ columns }: Table, role: string, name: string): TableColumn {
  const names = columns.map((column) => column.name);
  return columns[names.indexOf(name)] ?? refuseName(role, name, names);
}

export function findColumns(table: Table, role: string, text: string): TableColumn[] {
  const names = splitNames(text, (name) => table.columns.some((column) => column.name === name));
  return names.map((name) => findColumn(table, role, name));
}

/** Empty where the cell is missing. */
export function cellText({ type, values }: TableColumn, row: number): string {
  const value = values[row];
  return Number.isNaN(value) ? "" : textOf(type === "date" ? new Date(value) : value);
}
