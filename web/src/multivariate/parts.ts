import { invalidOption, show } from "../errors.js";
import { isRecord, type Rule, rule } from "../input/options.js";
import { checkIsPredictor, type RowFields } from "./design.js";

/** One predictor's name, or several. */
export type Names = string | readonly string[];

/** The same on rows, where an object may also give each name a field or an accessor. */
export type Part<Row> = string | RowFields<Row>["x"];

export const names: Rule = /* @__PURE__ */ rule(
  "a predictor's name or an array of them",
  (value) =>
    typeof value === "string" || (Array.isArray(value) && value.every((name) => typeof name === "string")),
);

/**
 * In a call on rows, `linear` and `smooth` name predictors of their own. This adds them to `x`, and leaves
 * only their names behind.
 */
export function withPartsInX(args: readonly unknown[]): readonly unknown[] {
  const [rows, given, ...rest] = args;
  if (!isRecord(given)) return args;
  const parts = ["linear", "smooth"].filter((key) => names.accepts(given[key]) || isRecord(given[key]));
  if (parts.length === 0 || !(given.x === undefined || Array.isArray(given.x) || isRecord(given.x)))
    return args;

  const options = { ...given };
  const byName = (list: unknown): object => Object.fromEntries([list].flat().map((name) => [name, name]));
  let x = isRecord(given.x) ? given.x : byName(given.x ?? []);
  for (const key of parts) {
    const part = given[key];
    x = isRecord(part) ? { ...x, ...part } : { ...x, ...byName(part), ...x };
    if (isRecord(part)) options[key] = Object.keys(part);
  }
  return [rows, { ...options, x }, ...rest];
}

/** The names that an option lists, each of which must be a predictor's. */
export function readNames(option: string, given: Names, known: readonly string[]): string[] {
  const list = [given].flat();
  list.forEach((name, index) => {
    checkIsPredictor(option, name, known);
    if (list.indexOf(name) < index) invalidOption(`${option} names ${show(name)} twice.`, option);
  });
  return list;
}
