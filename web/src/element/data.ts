// The element's three sources of data, each read into a table.
import { invalidData, show } from "../errors.js";
import { checkSameLength, type Column, isIterable, readColumn, toList } from "../input/columns.js";
import { pluck } from "../input/rows.js";
import { readWhole } from "../table/file.js";
import { parseTable } from "../table/text.js";
import { textOf } from "../table/cells.js";
import type { Cell, ReadOptions, Table, TableColumn } from "../table/types.js";
import type { ColumnNames } from "../plot/series.js";

/** Rows, an object of columns, or what `readTable` returns. */
export type Data = Iterable<object> | Record<string, Column> | Table;

/** The columns that are read. Without both x and y all are, so that those can be guessed. */
function namesToRead({ x, y, by, weights }: Partial<ColumnNames>): string[] | undefined {
  return x && y ? [...new Set([x, y, by ?? x, weights ?? x])] : undefined;
}

/** The attributes that say how a file is written. */
export const FILE_ATTRIBUTES = ["delimiter", "decimal", "date-order", "encoding"] as const;

/** The table in a fetched file, or in the text of the page. */
export async function tableFromFile(
  file: Blob | string,
  names: Partial<ColumnNames>,
  { "date-order": dateOrder, encoding, ...rest }: Partial<Record<(typeof FILE_ATTRIBUTES)[number], string>>,
): Promise<Table> {
  const options = { ...rest, dateOrder, columns: namesToRead(names) } as ReadOptions;
  return typeof file === "string" ? parseTable(file, options) : readWhole(file, { ...options, encoding });
}

export async function fetchFile(src: string): Promise<Blob> {
  const response = await fetch(src).catch(() =>
    invalidData(`${show(src)} could not be loaded. A file on another origin needs CORS headers.`),
  );
  if (!response.ok) invalidData(`${show(src)} could not be loaded (HTTP ${response.status}).`);
  return response.blob();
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
