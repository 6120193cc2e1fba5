import { invalidData, KernregError, show } from "../errors.js";
import { toList } from "../input/columns.js";
import { checkOptions } from "../input/options.js";
import { type Field, pluck } from "../input/rows.js";
import { field, readInput, rowRules } from "./input.js";
import { type Plan, planCurve } from "./request.js";
import { smoothRules } from "./rules.js";
import { runPlan } from "./smooth.js";
import type { Curve, CurveOptions, RowOptions, SmoothOptions } from "./types.js";

export type GroupOptions<Row, Key = unknown> = RowOptions<Row, SmoothOptions> & {
  /** The field that names each row's group. */
  by: Field<Row, Key>;
};

/** How the engine's messages say that rows are too few, as against wrong. */
const TOO_FEW_ROWS = /no usable row|needs (more|\d+) (rows|distinct x)/;

/** Each group's row numbers, in order of first appearance. Equal Dates are one group. */
function groupRows(keys: unknown[]): Map<unknown, number[]> {
  const groups = new Map<unknown, number[]>();
  const dates = new Map<number, Date>();
  for (let row = 0; row < keys.length; row++) {
    let key = keys[row];
    if (key instanceof Date) {
      if (!dates.has(key.getTime())) dates.set(key.getTime(), key);
      key = dates.get(key.getTime());
    }
    const rows = groups.get(key);
    if (rows) rows.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

function take(values: Float64Array, rows: number[]): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

function emptyCurve({ request, labels }: Plan, dropped: number, reason: string): Curve {
  const none = (): Float64Array => new Float64Array(0);
  const band = request.level > 0 && { lower: none(), upper: none(), se: none() };
  return { x: none(), y: none(), ...band, ...labels, bandwidth: NaN, n: 0, dropped, warnings: [reason] };
}

/**
 * A curve for each group of rows, in order of first appearance. A group with too few usable rows gets a curve
 * with no points and the reason in `warnings`, unless that leaves no curve at all.
 */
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
  const tooSmall: KernregError[] = [];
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
      const failure = new KernregError(error.code, `In group ${show(key)}: ${message}`);
      if (!TOO_FEW_ROWS.test(message)) throw failure;
      tooSmall.push(failure);
      curves.set(key as Key, emptyCurve(plan, members.length, message));
    }
  }
  if (tooSmall.length === curves.size) throw tooSmall[0];
  return curves;
}
