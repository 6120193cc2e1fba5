// Which rows `difference` compares. It needs no engine, so the worker's client shares it.
import { inGroup, invalidOption, KernregError, show } from "../errors.js";
import { numberGroups } from "../input/labels.js";
import type { Rows } from "../input/data.js";
import { checkOption, rule, suggestion } from "../input/options.js";
import { type Field, pluck } from "../input/rows.js";

const pair = rule("two values of by, as [a, b]", (value) => Array.isArray(value) && value.length === 2);

/** For each row: 0 in the first group, 1 in the second, and NaN in neither. */
export function sidesOf(rows: Rows, by: unknown, groups: unknown): Float64Array {
  const labels = pluck("by", rows, by as Field<unknown, unknown>);
  checkOption("groups", groups, pair);
  // Numbered with the labels, the two are matched as labels match one another.
  const numbered = numberGroups((groups as unknown[]).concat(Array.from(labels)));
  if (numbered.groupOf[1] === 0) invalidOption("groups must be two different values.", "groups");
  const groupOf = numbered.groupOf.subarray(2);

  for (const side of [0, 1]) {
    if (groupOf.includes(side)) continue;
    const wanted = numbered.groups[side];
    const present = numbered.groups.filter((_, group) => group > 1 || groupOf.includes(group));
    const listed = present.slice(0, 8).map(show).join(", ") + (present.length > 8 ? " and others" : "");
    const words = present.filter((label) => typeof label === "string");
    const hint =
      (typeof wanted === "string" && suggestion(wanted, words)) || ` It has ${listed || "no rows"}.`;
    invalidOption(`groups holds ${show(wanted)}, but by has no such value.${hint}`, "groups");
  }
  const sides = new Float64Array(groupOf);
  for (let row = 0; row < sides.length; row++) if (sides[row] > 1) sides[row] = NaN;
  return sides;
}

/** The engine knows a group as 0 or 1. This gives an error the caller's name for it. */
export function withGroupName(error: unknown, sides: Float64Array, groups: readonly unknown[]): unknown {
  if (!(error instanceof KernregError)) return error;
  const side = error.row === undefined ? error.group : sides[error.row];
  return side === 0 || side === 1 ? inGroup(error, groups[side]) : error;
}
