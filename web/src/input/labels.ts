import { toList } from "./columns.js";
import { ownText, timeOf } from "./objects.js";

/**
 * A function that gives, for each object, the first that it was given that is equal. Dates of any library are equal
 * by their time, arrays by their items, and other objects by how they write themselves, if they have a way to.
 */
function createInterner(): (label: unknown) => unknown {
  const firsts = new Map<unknown, object>();
  const items = new Map<unknown, number>();
  const numberOf = (item: unknown): number => items.get(item) ?? items.set(item, items.size).size - 1;

  return function intern(label: unknown): unknown {
    if (typeof label !== "object" || label === null) return label;
    const value = Array.isArray(label)
      ? `[${label.map(intern).map(numberOf)}]`
      : (timeOf(label) ?? ownText(label));
    if (value === undefined) return label;
    if (!firsts.has(value)) firsts.set(value, label);
    return firsts.get(value);
  };
}

/** The first of each set of equal labels, in order of appearance, and each row's number among them. */
export function numberGroups(labels: ArrayLike<unknown>): { groups: unknown[]; groupOf: Uint32Array } {
  const intern = createInterner();
  const numbers = new Map<unknown, number>();
  const groups: unknown[] = [];
  const groupOf = new Uint32Array(labels.length);
  for (let row = 0; row < labels.length; row++) {
    const label = typeof labels[row] === "object" ? intern(labels[row]) : labels[row];
    let group = numbers.get(label);
    if (group === undefined) numbers.set(label, (group = groups.push(label) - 1));
    groupOf[row] = group;
  }
  return { groups, groupOf };
}

/** A column of labels as numbers, and the label that each stands for. A missing one is NaN, which leaves its row out. */
export function readLabels(
  name: string,
  column: Iterable<unknown>,
): { values: Float64Array; labels: unknown[] } {
  const { groups, groupOf } = numberGroups(toList(name, column));
  const numbers = groups.map((label, group) => ((label ?? "") === "" || Number.isNaN(label) ? NaN : group));
  const values = new Float64Array(groupOf.length);
  for (let row = 0; row < values.length; row++) values[row] = numbers[groupOf[row]];
  return { values, labels: groups };
}
