import { isIterable, type Value } from "../input/columns.js";
import { isRecord } from "../input/options.js";

/** What one row has beside x and y. */
export interface TrackedRow {
  weights?: Value;
  effects?: unknown;
  temporal?: boolean;
}

/** Any form of `Tracker.add`'s arguments as those of `smooth`. */
export function asColumns(first: unknown, second: unknown, third?: unknown): [unknown, unknown, unknown] {
  if (isIterable(second) || isRecord(second))
    return [first, second, isIterable(third) ? { weights: third } : third];
  const { weights, effects, ...rest }: TrackedRow = isRecord(third) ? third : { weights: third as Value };
  const hasLabel = isRecord(third) && "effects" in third;
  return [
    [first],
    [second],
    {
      ...rest,
      ...(weights !== undefined && { weights: [weights] }),
      ...(hasLabel && { effects: [effects] }),
    },
  ];
}
