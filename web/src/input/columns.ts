import { invalidData, KernregError, show } from "../errors.js";
import { parseIsoDate, parseNumber } from "./text.js";

/** Text must hold a plain number or an ISO 8601 date. `null`, `undefined`, NaN and blanks are missing. */
export type Value = number | bigint | boolean | string | Date | null | undefined;

/** An array, a typed array or any other iterable, such as an Arrow vector. */
export type Column = Iterable<Value>;

export interface Numbers {
  /** NaN where missing. May be the caller's own array: never write to it. */
  values: Float64Array;
  /** Whether the values came as dates, and so are epoch milliseconds. */
  temporal: boolean;
}

/** The most rows of one call. */
export const MAX_ROWS = 50_000_000;

function checkRowCount(name: string, count: number): void {
  if (count > MAX_ROWS) {
    throw new KernregError(
      "too-large",
      `${name} has more than ${MAX_ROWS} rows, the most that one call takes.`,
    );
  }
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** An iterable as something that can be indexed, copied only if it must be. */
export function toList<Item>(name: string, items: Iterable<Item>): ArrayLike<Item> {
  if (!isIterable(items)) invalidData(`${name} must be an array or another iterable, not ${show(items)}.`);
  checkRowCount(name, (items as { length?: number }).length ?? 0);
  if (Array.isArray(items) || ArrayBuffer.isView(items)) return items as unknown as ArrayLike<Item>;
  const list: Item[] = [];
  for (const item of items) checkRowCount(name, list.push(item));
  return list;
}

/** Turns one column's values into numbers, and notes whether they were dates. */
export class ValueReader {
  temporal = false;
  private numberTextRow = -1;
  private dateTextRow = -1;

  constructor(private readonly name: string) {}

  store(values: Float64Array, row: number, value: unknown): void {
    if (typeof value === "number") values[row] = value;
    else if (this.temporal && value instanceof Date) values[row] = value.getTime();
    else values[row] = this.read(value, row);
  }

  read(value: unknown, row: number): number {
    if (value === null || value === undefined) return NaN;
    if (typeof value === "string") return this.readText(value.trim(), row);
    if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean")
      return Number(value);
    // A Date from another frame is no instance of this frame's Date.
    if (Object.prototype.toString.call(value) !== "[object Date]") this.refuse(value, row);
    const time = (value as Date).getTime();
    if (!Number.isNaN(time)) this.temporal = true;
    return time;
  }

  private readText(text: string, row: number): number {
    if (text === "") return NaN;
    let value = parseNumber(text);
    if (Number.isNaN(value)) {
      value = parseIsoDate(text);
      if (Number.isNaN(value)) this.refuse(text, row);
      this.temporal = true;
      this.dateTextRow = row;
    } else {
      this.numberTextRow = row;
    }
    if (this.numberTextRow >= 0 && this.dateTextRow >= 0) {
      const rows = `row ${this.numberTextRow} is a number and row ${this.dateTextRow} a date`;
      invalidData(`${this.name} mixes numbers with dates (${show(text)}): ${rows}.`, { row });
    }
    return value;
  }

  private refuse(value: unknown, row: number): never {
    return invalidData(
      `${this.name} at row ${row} is ${show(value)}, which is neither a number nor an ISO 8601 date.`,
      { row },
    );
  }
}

/** From the halves of each integer, since making a million bigints takes ten times as long as their curve. */
function fromInt64(integers: BigInt64Array): Float64Array {
  const halves = new Int32Array(integers.buffer, integers.byteOffset, 2 * integers.length);
  const values = new Float64Array(integers.length);
  for (let row = 0; row < values.length; row++)
    values[row] = (halves[2 * row] >>> 0) + 2 ** 32 * halves[2 * row + 1];
  return values;
}

/** Reads a column as numbers. Infinities are left for the engine to refuse, in the pass that it makes anyway. */
export function readColumn(name: string, column: Column): Numbers {
  const list = toList(name, column);
  if (list instanceof Float64Array) return { values: list, temporal: false };
  if (list instanceof BigInt64Array) return { values: fromInt64(list), temporal: false };
  if (ArrayBuffer.isView(list) && typeof list[0] === "number") {
    return { values: new Float64Array(list as ArrayLike<number>), temporal: false };
  }
  const reader = new ValueReader(name);
  const values = new Float64Array(list.length);
  for (let row = 0; row < values.length; row++) reader.store(values, row, list[row]);
  return { values, temporal: reader.temporal };
}

export function checkSameLength(name: string, length: number, otherName: string, otherLength: number): void {
  if (length !== otherLength) {
    invalidData(
      `${name} has ${length} values but ${otherName} has ${otherLength}: they must be equally long.`,
    );
  }
}
