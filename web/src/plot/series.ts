// From a table to what is fitted and drawn.
import { range } from "d3-array";
import { invalidData, invalidOption, KernregError, show } from "../errors.js";
import { suggestion } from "../input/options.js";
import type { NumericColumn, Table, TableColumn } from "../table/types.js";
import type { Points } from "./figure.js";

export interface ColumnNames {
  x: string;
  y: string;
  by?: string;
  weights?: string;
}

/** The rows of one group, or all rows. */
export interface Series extends Points {
  name?: string;
  weights?: Float64Array;
  temporal: boolean;
}

const MAX_GROUPS = 24;
const ROW_NUMBERS = /^(id|index|row|rownames|unnamed: 0|#|)$/i;

function findColumn({ columns }: Table, role: string, name: string): TableColumn {
  const names = columns.map((column) => column.name);
  return (
    columns[names.indexOf(name)] ??
    invalidOption(`${role} is ${show(name)}, but no column has that name.${suggestion(name, names)}`, role)
  );
}

function findNumbers(table: Table, role: string, name: string): NumericColumn {
  const column = findColumn(table, role, name);
  return column.type === "text" ? invalidData(`${show(name)} holds text, so it cannot be ${role}.`) : column;
}

/** Dates or else the first numbers as x, the next numbers as y, and a text column of few values as groups. */
export function guessColumns({ columns, rowCount }: Table, given: Partial<ColumnNames> = {}): ColumnNames {
  const numeric = columns.filter(({ type }) => type !== "text");
  const measured = numeric.filter(({ name }) => !ROW_NUMBERS.test(name));
  const candidates = measured.length >= 2 ? measured : numeric;
  const named = (name?: string): TableColumn | undefined => columns.find((column) => column.name === name);
  const free = candidates.filter(({ name }) => !Object.values(given).includes(name));
  const x = named(given.x) ?? free.find(({ type }) => type === "date") ?? free[0];
  const y = named(given.y) ?? free.find((column) => column !== x && column.type === "number");
  if (!x || !y) invalidData("A curve needs a column of numbers, and a second column of numbers or dates.");

  const isGrouping = (column: TableColumn): boolean => {
    if (column.type !== "text") return false;
    const step = Math.ceil(rowCount / 1999);
    const count = new Set(
      [...range(Math.min(100, rowCount)), ...range(0, rowCount, step)].map((row) => column.values[row]),
    ).size;
    return count >= 2 && count <= Math.min(6, rowCount / 10);
  };
  return { x: x.name, y: y.name, by: columns.find(isGrouping)?.name };
}

function rowsByGroup({ name, type, values }: TableColumn): [string, Uint32Array][] {
  const codes = new Map<string | number, number>();
  const codeOfRow = new Uint8Array(values.length);
  const counts = new Uint32Array(MAX_GROUPS);
  for (let row = 0; row < values.length; row++) {
    const code = codes.get(values[row]) ?? codes.set(values[row], codes.size).size - 1;
    if (code === MAX_GROUPS) {
      throw new KernregError("too-large", `${show(name)} has more than ${MAX_GROUPS} values to group by.`);
    }
    codeOfRow[row] = code;
    counts[code]++;
  }
  const rows = Array.from(counts, (count) => new Uint32Array(count));
  for (let row = values.length - 1; row >= 0; row--) rows[codeOfRow[row]][--counts[codeOfRow[row]]] = row;

  const label = (key: string | number): string => {
    if (key === "" || Number.isNaN(key)) return "(blank)";
    return type === "date" ? new Date(key).toISOString().replace("T00:00:00.000Z", "") : String(key);
  };
  return [...codes].map(([key, code]) => [label(key), rows[code]]);
}

function take(values: Float64Array, rows: Uint32Array): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

/** A series for each group, in order of appearance. A group with no complete row has none. */
export function splitSeries(table: Table, names: ColumnNames): Series[] {
  const { values: x, type } = findNumbers(table, "x", names.x);
  const y = findNumbers(table, "y", names.y).values;
  const weights = names.weights ? findNumbers(table, "the weights", names.weights).values : undefined;
  const whole: Series = { x, y, weights, temporal: type === "date", color: 0 };
  if (!names.by) return [whole];

  const groups = rowsByGroup(findColumn(table, "by", names.by))
    .filter(([, rows]) => rows.some((row) => !Number.isNaN(x[row] + y[row] + (weights?.[row] ?? 0))))
    .map(([name, rows], color) => {
      const columns = { x: take(x, rows), y: take(y, rows), weights: weights && take(weights, rows) };
      return { ...whole, ...columns, name, color };
    });
  return groups.length > 0 ? groups : [whole];
}
