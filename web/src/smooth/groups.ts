import { invalidData, KernregError, show } from "../errors.js";
import { toList } from "../input/columns.js";
import { checkOptions } from "../input/options.js";
import { type Field, pluck } from "../input/rows.js";
import { field, readInput, rowRules } from "./input.js";
import { planCurve } from "./request.js";
import { smoothRules } from "./rules.js";
import { runPlan } from "./smooth.js";
import type { Curve, CurveOptions, RowOptions, SmoothOptions } from "./types.js";

export type GroupOptions<Row, Key = unknown> = RowOptions<Row, SmoothOptions> & {
  /** The field that names each row's group. */
  by: Field<Row, Key>;
};

/** Each group's row numbers, in order of first appearance. Equal Dates are one group. */
function groupRows(keys: unknown[]): Map<unknown, number[]> {
  const groups = new Map<unknown, number[]>();
  const dates = new Map<number, Date>();
  keys.forEach((given, row) => {
    if (given instanceof Date && !dates.has(+given)) dates.set(+given, given);
    const key = given instanceof Date ? dates.get(+given) : given;
    const rows = groups.get(key);
    if (rows) rows.push(row);
    else groups.set(key, [row]);
  });
  return groups;
}

function take(values: Float64Array, rows: number[]): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

/** A curve for each group of rows, in order of first appearance. */
export function smoothGroups<Row, Key = unknown>(
  rows: Iterable<Row>,
  options: GroupOptions<Row, Key>,
): Map<Key, Curve> {
  const { by, ...rest } = checkOptions(options, { ...rowRules(smoothRules), by: field });
  const list = toList("rows", rows);
  const keys = pluck("by", list, by as Field<Row, unknown>);
  const input = readInput<CurveOptions>([list, rest], smoothRules);
  const plan = planCurve(input.options, input);
  const { x, y, weights, frequency } = input.data;
  if (list.length === 0) invalidData("There is no usable row: rows is empty.");

  const curves = new Map<Key, Curve>();
  for (const [key, members] of groupRows(keys)) {
    const data = {
      x: take(x, members),
      y: take(y, members),
      weights: weights && take(weights, members),
      frequency,
    };
    try {
      curves.set(key as Key, runPlan(data, plan));
    } catch (error) {
      if (!(error instanceof KernregError)) throw error;
      // The engine numbered the group's rows, and the caller knows them by their place among all.
      const message = error.message.replace(/at row (\d+)/, (_, row) => `at row ${members[Number(row)]}`);
      throw new KernregError(error.code, `In group ${show(key)}: ${message}`);
    }
  }
  return curves;
}
