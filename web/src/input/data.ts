// The one way in for a table, whatever its form.
import { invalidData, show } from "../errors.js";
import type { ArrowField } from "./arrow.js";
import { DateColumn, isIterable, toList } from "./columns.js";

/** A table of `kernreg/table`. */
interface OwnTable {
  columns: readonly { name: string; type: string; values: Iterable<unknown> }[];
  rowCount: number;
}

interface ArrowTable {
  schema: { fields: ArrowField[] };
  getChild(name: string): Iterable<unknown>;
}

/** Row objects, an object of columns, what `readTable` gives, or an Arrow table. */
export type Data<Row> = Iterable<Row> | Readonly<Record<string, Iterable<unknown>>> | OwnTable;

/** The row that an accessor is given when the data are columns, of whose types nothing is known. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type AnyRow = Record<string, any>;

/** A class of its own, since a caller's Map is a list of [key, value] rows. */
export class NamedColumns extends Map<string, Iterable<unknown>> {}

/** Data that have been opened. */
export type Rows<Row = unknown> = ArrayLike<Row> | NamedColumns;

export function isOwnTable(data: unknown): data is OwnTable {
  return (
    Array.isArray((data as OwnTable | undefined)?.columns) && typeof (data as OwnTable).rowCount === "number"
  );
}

function namedColumns(data: object): [string, Iterable<unknown>][] | undefined {
  const arrow = data as ArrowTable;
  if (typeof arrow.getChild === "function" && arrow.schema) {
    return arrow.schema.fields.map(({ name }) => [name, arrow.getChild(name)]);
  }
  if (isIterable(data)) return undefined;
  if (!isOwnTable(data)) return Object.entries(data).filter(([, column]) => isIterable(column));
  return data.columns.map(({ name, type, values }) => [
    name,
    type === "date" ? new DateColumn(values as Float64Array) : values,
  ]);
}

/** Opens data of any form for the functions of rows.ts. Nothing is copied but rows from an iterator. */
export function openRows(data: unknown): Rows {
  if (data instanceof NamedColumns) return data;
  const columns = typeof data === "object" && data !== null ? namedColumns(data) : [];
  if (!columns) return toList("rows", data as Iterable<unknown>);
  if (columns.length === 0) {
    invalidData(`The data must be an array of rows, an object of columns or a table, not ${show(data)}.`);
  }
  return new NamedColumns(columns);
}
