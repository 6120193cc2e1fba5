// The element's three sources of data, each read into a table.
import { invalidData, show } from "../errors.js";
import { checkSameLength, type Column, isIterable, readColumn, toList } from "../input/columns.js";
import { pluck } from "../input/rows.js";
import { parseTable } from "../table/text.js";
import { textOf } from "../table/cells.js";
import type { Cell, Table, TableColumn } from "../table/types.js";
import type { ColumnNames } from "../plot/series.js";

/** Rows, an object of columns, or what `readTable` returns. */
export type Data = Iterable<object> | Record<string, Column> | Table;

/** The columns that are read. Without both x and y all are, so that those can be guessed. */
function namesToRead({ x, y, by, weights }: Partial<ColumnNames>): string[] | undefined {
  return x && y ? [...new Set([x, y, by ?? x, weights ?? x])] : undefined;
}

export function tableFromText(text: string, names: Partial<ColumnNames>): Table {
  return parseTable(text, { columns: namesToRead(names) });
}

export async function fetchText(src: string): Promise<string> {
  const response = await fetch(src).catch(() =>
    invalidData(`${show(src)} could not be loaded. A file on another origin needs CORS headers.`),
  );
  if (!response.ok) invalidData(`${show(src)} could not be loaded (HTTP ${response.status}).`);
  return response.text();
}

function toColumn(name: string, cells: Column, isGroup: boolean): TableColumn {
  if (isGroup) return { name, type: "text", values: Array.from(cells, (cell) => textOf(cell as Cell)) };
  const { values, temporal } = readColumn(name, cells);
  return { name, type: temporal ? "date" : "number", values, strays: [], strayCount: 0 };
}

function isTable(data: Data): data is Table {
  return !isIterable(data) && Array.isArray(data.columns) && typeof data.rowCount === "number";
}

export function tableFromData(data: Data, names: Partial<ColumnNames>): Table {
  if (typeof data !== "object") invalidData(`data must be rows or an object of columns, not ${show(data)}.`);
  if (isTable(data)) return data;
  const rows = isIterable(data) ? toList("data", data as Iterable<object>) : undefined;
  const fields = Object.keys(rows ? (rows[0] ?? {}) : data);
  const free = fields.filter((field) => !Object.values(names).includes(field));
  const { x = free.shift() ?? "x", y = free.shift() ?? "y", by, weights } = names;

  const columns = Object.entries({ x, y, by, weights }).flatMap(([role, name]) => {
    if (name === undefined) return [];
    const cells = rows ? pluck(role, rows, name) : pluck(role, [data], name)[0];
    return toColumn(name, cells as Column, role === "by");
  });
  const rowCount = columns[0].values.length;
  for (const { name, values } of columns) checkSameLength(name, values.length, x, rowCount);
  return { columns, rowCount, warnings: [] };
}
