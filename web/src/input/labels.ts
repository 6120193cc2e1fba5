import { toList } from "./columns.js";

/** The distinct keys in order of first appearance, and each row's number among them. Equal Dates are one key. */
export function numberGroups(keys: ArrayLike<unknown>): { groups: unknown[]; groupOf: Uint32Array } {
  const groups: unknown[] = [];
  const groupOf = new Uint32Array(keys.length);
  const byKey = new Map<unknown, number>();
  const byTime = new Map<unknown, number>();
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row];
    const numbers = key instanceof Date ? byTime : byKey;
    const identity = key instanceof Date ? key.getTime() : key;
    let group = numbers.get(identity);
    if (group === undefined) numbers.set(identity, (group = groups.push(key) - 1));
    groupOf[row] = group;
  }
  return { groups, groupOf };
}

/** A column of labels as numbers. A missing label is NaN, which leaves its row out. */
export function readLabels(name: string, column: Iterable<unknown>): Float64Array {
  const labels = toList(name, column);
  const { groups, groupOf } = numberGroups(labels);
  const isMissing = groups.map((label) => label === null || label === undefined || Number.isNaN(label));
  return Float64Array.from(groupOf, (group) => (isMissing[group] ? NaN : group));
}
