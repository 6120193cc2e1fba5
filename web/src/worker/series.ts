import { type Column, isIterable, type Numbers, readColumn, toList } from "../input/columns.js";
import { isRecord } from "../input/options.js";
import { checkField, type Field, isField, readFields } from "../input/rows.js";

/** Dates cross as numbers, so the options must say what they were. */
function withUnit(options: unknown, x: Numbers): unknown {
  if (!x.temporal || !(options === undefined || isRecord(options))) return options;
  return { ...options, temporal: options?.temporal ?? true };
}

/** `(rows, { x, y, weights })` or `(x, y)` as `(x, y, options)` with columns of numbers. */
export function prepareSeries(first: unknown, second: unknown, third?: unknown): unknown[] {
  if (isIterable(second)) {
    const x = readColumn("x", first as Column);
    return [x.values, readColumn("y", second as Column).values, withUnit(third, x)];
  }
  // The worker refuses any other form, in the same words as the synchronous call.
  if (!isRecord(second)) return [[], second];

  const { x, y, ...options } = second as Record<string, Field<unknown>>;
  const rows = toList("rows", first as Iterable<unknown>);
  checkField("y", rows, y);
  const columns = readFields(rows, { x, y, weights: isField(options.weights) ? options.weights : undefined });
  const weighted = columns.weights ? { ...options, weights: columns.weights.values } : options;
  return [columns.x.values, columns.y?.values, withUnit(weighted, columns.x)];
}
