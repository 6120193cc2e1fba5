import { checkSameLength } from "../input/columns.js";
import { type AnyRow, type Data, openRows } from "../input/data.js";
import { checkOption, record } from "../input/options.js";
import { core } from "../wasm/core.js";
import { sidesOf, withGroupName } from "./compared-groups.js";
import { readInput } from "./input.js";
import { toCurve, toRequest } from "./request.js";
import { smoothRules } from "./rules.js";
import type { TABLE } from "../../prebuilt/table.js";
import type { Curve, CurveOptions, GroupOptions, SmoothOptions } from "./types.js";

type Taken = Extract<(typeof TABLE.calls.difference)[number], keyof SmoothOptions> | "weightType";

export type DifferenceOptions<Row = AnyRow, Key = unknown> = GroupOptions<
  Row,
  Key,
  Pick<SmoothOptions, Taken>
> & {
  /** The two values of `by` to compare: the curve is the first's less the second's. */
  groups: readonly [Key, Key];
};

export interface Difference extends Curve {
  lower: Float64Array;
  upper: Float64Array;
  se: Float64Array;
  /** For the two curves being equal wherever both have rows. */
  pValue: number;
}

/** `args` are those of `smooth`. An error's group is 0 or 1. */
export function differenceOfSides(sides: Float64Array, ...args: unknown[]): Difference {
  const { data, options, temporal } = readInput<CurveOptions>(args, smoothRules);
  checkSameLength("by", sides.length, "x", data.x.length);
  const request = toRequest(options, temporal);
  return toCurve(
    core.call((module) => module.difference(data, sides, request)),
    temporal,
  ) as Difference;
}

/**
 * One group's curve less another's, where both have rows, with an interval and a test that they are equal.
 *
 * @example
 * difference(trial, { by: "arm", groups: ["drug", "placebo"], x: "week", y: "score", cluster: "patient" });
 */
export function difference<Row = AnyRow, Key = unknown>(
  rows: Data<Row>,
  options: DifferenceOptions<Row, Key>,
): Difference {
  checkOption("options", options, record);
  const { by, groups, ...rest } = options;
  const list = openRows(rows);
  const sides = sidesOf(list, by, groups);
  try {
    return differenceOfSides(sides, list, rest);
  } catch (error) {
    throw withGroupName(error, sides, groups);
  }
}
