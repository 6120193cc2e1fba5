import { invalidOption } from "../errors.js";
import { isIterable, toList } from "../input/columns.js";

/** From this length on, a list of numbers is taken for a column, which crosses far faster as a typed array. */
const COLUMN_LENGTH = 1000;

function snapshotList(name: string, items: Iterable<unknown>): unknown {
  const list = toList(name, items) as unknown[];
  if (list.length >= COLUMN_LENGTH && list.findIndex((item) => typeof item !== "number") < 0) {
    return new Float64Array(list as number[]);
  }
  return list.map((item) => snapshot(name, item));
}

/**
 * A copy of the arguments that can cross to a worker. It is made at once, because the call may have to wait
 * its turn, and the caller is free to change its arrays meanwhile.
 */
export function snapshotAll(args: unknown[]): unknown[] {
  return args.map((arg, i) => snapshot(`Argument ${i + 1}`, arg));
}

function snapshot(name: string, value: unknown): unknown {
  if (typeof value === "function") {
    invalidOption(
      `${name} is a function, which cannot cross to a worker. The synchronous call takes one.`,
      name,
    );
  }
  if (typeof value !== "object" || value === null || value instanceof Blob) return value;

  if (ArrayBuffer.isView(value)) return copyOf(value);
  if (isIterable(value)) return value instanceof Map ? structuredClone(value) : snapshotList(name, value);
  if (value instanceof Date) return new Date(value);
  if (/Date|ArrayBuffer|ImageData/.test(Object.prototype.toString.call(value))) return structuredClone(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, snapshot(key, item)]));
}

/** Not by `slice`, with which a Buffer of Node would share its memory. */
function copyOf(view: ArrayBufferView): unknown {
  const types = globalThis as unknown as Record<string, new (source: unknown) => unknown>;
  return new types[(view as Uint8Array)[Symbol.toStringTag]](view);
}
