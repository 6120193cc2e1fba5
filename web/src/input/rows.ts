import { invalidOption, show } from "../errors.js";
import { type Numbers, type Value, ValueReader } from "./columns.js";
import { suggestion } from "./options.js";

/** The name of a field, or a function of the row. */
export type Field<Row, Result = Value> =
  (keyof Row & (string | number)) | (string & {}) | ((row: Row, index: number) => Result);

type AnyRow = Record<string | number, unknown> | null | undefined;

const NO_FIELDS = {};

export function isField(value: unknown): value is Field<unknown> {
  return typeof value === "string" || typeof value === "number" || typeof value === "function";
}

/** Refuses what is no field, and a name that no row has, which would otherwise read as all missing. */
export function checkField<Row>(option: string, rows: ArrayLike<Row>, field: unknown): void {
  if (!isField(field))
    invalidOption(`${option} must be a field name or an accessor, not ${show(field)}.`, option);
  if (typeof field === "function" || rows.length === 0) return;
  for (let i = 0; i < rows.length; i++) {
    if (field in Object(rows[i])) return;
  }
  const known = Object.keys(Object(rows[0]));
  invalidOption(
    `${option} is ${show(field)}, but no row has that field.${suggestion(String(field), known)}`,
    option,
  );
}

/** Refuses an argument after the options of a call on rows, which would otherwise be ignored. */
export function checkNoThirdArgument(third: unknown): void {
  if (third === undefined) return;
  invalidOption(`With rows, the options go beside x and y. The third argument, ${show(third)}, has no use.`);
}

/** One field of every row, as it stands. */
export function pluck<Row>(option: string, rows: ArrayLike<Row>, field: Field<Row, unknown>): unknown[] {
  checkField(option, rows, field);
  const values = new Array<unknown>(rows.length);
  for (let i = 0; i < rows.length; i++) {
    values[i] = typeof field === "function" ? field(rows[i], i) : (rows[i] as AnyRow)?.[field];
  }
  return values;
}

/** The options, with the columns of `trials` and `cluster` in place of any fields that name them. */
export function withColumns<Options extends object>(rows: ArrayLike<unknown>, options: Options): Options {
  const fields = Object.entries(options).filter(
    ([name, value]) => (name === "trials" || name === "cluster") && isField(value),
  );
  return {
    ...options,
    ...Object.fromEntries(fields.map(([name, field]) => [name, pluck(name, rows, field)])),
  };
}

/** What messages call a field. */
function label(option: string, field: unknown): string {
  return typeof field === "function" ? option : `${option} (${show(field)})`;
}

/**
 * Copies rows from `start` on, while y is a number and x is one too or, among dates, a Date. Returns the row
 * where it stopped. With nothing else in its loop, it keeps up with one written for the two names.
 */
function copyPlainRows(
  rows: ArrayLike<AnyRow>,
  start: number,
  xName: string,
  yName: string,
  xs: Float64Array,
  ys: Float64Array,
  temporal: boolean,
): number {
  let i = start;
  for (; i < rows.length; i++) {
    const row = rows[i];
    if (row === null || row === undefined) break;
    const x = row[xName];
    const y = row[yName];
    if (typeof y !== "number") break;
    ys[i] = y;
    if (typeof x === "number") xs[i] = x;
    else if (temporal && x instanceof Date) xs[i] = x.getTime();
    else break;
  }
  return i;
}

/** Reads x, and y and the weights where they are asked for, as numbers. */
export function readFields<Row>(
  rows: ArrayLike<Row>,
  fields: { x: Field<Row>; y?: Field<Row>; weights?: Field<Row> },
): { x: Numbers; y?: Numbers; weights?: Numbers } {
  const { x, y, weights } = fields;
  const prepare = (option: string, field: Field<Row> | undefined): [ValueReader, Float64Array] => {
    if (field !== undefined || option === "x") checkField(option, rows, field);
    return [new ValueReader(label(option, field)), new Float64Array(field === undefined ? 0 : rows.length)];
  };
  const [xReader, xs] = prepare("x", x);
  const [yReader, ys] = prepare("y", y);
  const [weightReader, ws] = prepare("weights", weights);

  const byNames = typeof x === "string" && typeof y === "string" && weights === undefined;

  // Shaped for the optimiser: each field has a look-up of its own, which then sees one name, and a
  // number or a Date goes straight to its store, unboxed.
  for (let i = 0; i < rows.length; i++) {
    if (byNames) i = copyPlainRows(rows as ArrayLike<AnyRow>, i, x, y, xs, ys, xReader.temporal);
    if (i === rows.length) break;
    const row = (rows[i] ?? NO_FIELDS) as Row & Record<string | number, unknown>;
    if (typeof x === "function") xReader.store(xs, i, x(rows[i], i));
    else xReader.store(xs, i, row[x]);
    if (typeof y === "function") yReader.store(ys, i, y(rows[i], i));
    else if (y !== undefined) yReader.store(ys, i, row[y]);
    if (typeof weights === "function") weightReader.store(ws, i, weights(rows[i], i));
    else if (weights !== undefined) weightReader.store(ws, i, row[weights]);
  }
  return {
    x: { values: xs, temporal: xReader.temporal },
    y: y === undefined ? undefined : { values: ys, temporal: yReader.temporal },
    weights: weights === undefined ? undefined : { values: ws, temporal: false },
  };
}
