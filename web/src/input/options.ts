import { invalidOption, show } from "../errors.js";
import { isIterable } from "./columns.js";

/** What one option accepts, and how a message says so. */
export interface Rule {
  accepts(value: unknown): boolean;
  expected: string;
  /** The words that it accepts, from which to suggest one. */
  words?: readonly string[];
}

/** A rule for every key of an options type. */
export type Rules<Options> = Record<keyof Options, Rule>;

export function rule(expected: string, accepts: (value: unknown) => boolean): Rule {
  return { expected, accepts };
}

export function numberWhere(expected: string, accepts: (value: number) => boolean): Rule {
  return rule(expected, (value) => typeof value === "number" && Number.isFinite(value) && accepts(value));
}

export function integer(least: number, most = Infinity): Rule {
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  return numberWhere(
    `a whole number ${range}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );
}

export function oneOf(words: readonly string[]): Rule {
  const quoted = words.map((word) => `"${word}"`).join(", ");
  const expected = words.length === 1 ? quoted : `one of ${quoted}`;
  return { expected, words, accepts: (value) => words.includes(value as string) };
}

export function either(...rules: Rule[]): Rule {
  return {
    expected: rules.map(({ expected }) => expected).join(" or "),
    words: rules.flatMap(({ words = [] }) => words),
    accepts: (value) => rules.some((each) => each.accepts(value)),
  };
}

/** Some rules, less those of the given keys. */
export function without<Set extends object, Key extends keyof Set>(
  rules: Set,
  keys: readonly Key[],
): Omit<Set, Key> {
  return Object.fromEntries(Object.entries(rules).filter(([key]) => !keys.includes(key as Key))) as Omit<
    Set,
    Key
  >;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isIterable(value);
}

export const finite = /* @__PURE__ */ numberWhere("a finite number", () => true);
export const positive = /* @__PURE__ */ numberWhere("a positive number", (value) => value > 0);
export const nonNegative = /* @__PURE__ */ numberWhere("a number of at least 0", (value) => value >= 0);
export const probability = /* @__PURE__ */ numberWhere("a number between 0 and 1", (p) => p > 0 && p < 1);
export const flag = /* @__PURE__ */ rule("true or false", (value) => typeof value === "boolean");
export const callable = /* @__PURE__ */ rule("a function", (value) => typeof value === "function");
export const column = /* @__PURE__ */ rule("an array or another iterable", isIterable);
export const record = /* @__PURE__ */ rule("an object", isRecord);

/** The fewest insertions, deletions, substitutions and swaps of neighbours that turn one word into another. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swapped =
        i > 0 && j > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? rows[i - 1][j - 1] + 1 : Infinity;
      row.push(Math.min(rows[i][j] + Number(a[i] !== b[j]), rows[i][j + 1] + 1, row[j] + 1, swapped));
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** Whether a word is a slip of the keys for a known one, or one is the start of the other. */
function isNearMiss(typed: string, known: string): boolean {
  const [shorter, longer] = [typed, known].sort((a, b) => a.length - b.length);
  if (shorter.length >= 3 && longer.startsWith(shorter)) return true;
  return editDistance(typed, known) <= Math.floor(longer.length / 3);
}

/** A sentence, with a leading space, that names the known word nearest to a wrong one. Empty if none is near. */
export function suggestion(word: string, known: readonly string[]): string {
  const typed = word.slice(0, 60).toLowerCase();
  const near = known.filter((candidate) => isNearMiss(typed, candidate.toLowerCase()));
  if (near.length === 0) return "";
  const distances = near.map((candidate) => editDistance(typed, candidate.toLowerCase()));
  return ` Did you mean ${show(near[distances.indexOf(Math.min(...distances))])}?`;
}

export function checkOption(name: string, value: unknown, { accepts, expected, words = [] }: Rule): void {
  if (accepts(value)) return;
  const hint = typeof value === "string" && words.length > 2 ? suggestion(value, words) : "";
  invalidOption(`${name} must be ${expected}, not ${show(value)}.${hint}`, name);
}

/**
 * Refuses unknown keys and values that break their rule. `undefined` counts as not given.
 * `prefix` names nested options in messages, as in "interval.".
 */
export function checkOptions<Options extends object>(
  options: Options | undefined,
  rules: Readonly<Record<string, Rule>>,
  prefix = "",
): Partial<Options> {
  if (options === undefined) return {};
  checkOption(prefix.slice(0, -1) || "options", options, record);
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, key)) {
      invalidOption(
        `${show(prefix + key)} is not an option here.${suggestion(key, Object.keys(rules))}`,
        prefix + key,
      );
    }
    checkOption(prefix + key, value, rules[key]);
  }
  return options;
}
