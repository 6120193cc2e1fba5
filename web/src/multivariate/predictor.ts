import { invalidData, invalidOption, show } from "../errors.js";
import { type Column, isIterable, readColumn, toList, type Value } from "../input/columns.js";
import { ownText, timeOf } from "../input/objects.js";
import { parseIsoDate, parseNumber } from "../input/text.js";

export const PREDICTOR_TYPES = ["continuous", "unordered", "ordered"] as const;
export type PredictorType = (typeof PREDICTOR_TYPES)[number];

/** How one column was read, so that new values can be read in the same way. */
export interface Predictor {
  name: string;
  type: PredictorType;
  /** Whether the values came as dates, and so are epoch milliseconds. */
  temporal: boolean;
  /** The labels, if the column has any. The engine sees each one's position in this list. */
  levels?: string[];
}

/** The engine's code for a label that is not among the levels. */
const UNKNOWN_LEVEL = Number.MAX_VALUE;

export function columnLabel(name: string): string {
  return `Column ${show(name)}`;
}

function isWord(value: unknown): boolean {
  if (typeof value !== "string") return false;
  const text = value.trim();
  return text !== "" && Number.isNaN(parseNumber(text)) && Number.isNaN(parseIsoDate(text));
}

/** A value as a label, so that 3 and "3" are one level. `undefined` if it is missing. */
function toLevel(value: unknown): string | undefined {
  if (value === null || value === undefined || Number.isNaN(value)) return undefined;
  const time = typeof value === "object" ? timeOf(value) : undefined;
  if (time !== undefined) return Number.isNaN(time) ? undefined : new Date(time).toISOString();
  return String(value).trim() || undefined;
}

/** Dates and decimals can, and whatever else writes itself as one value. */
function canBeLevel(object: object): boolean {
  return typeof object === "object" && !isIterable(object) && ownText(object) !== undefined;
}

function encode(
  name: string,
  list: ArrayLike<unknown>,
  levels: string[],
  onNew: (level: string, row: number) => number,
): Float64Array {
  const codes = new Map<unknown, number>(levels.map((level, code) => [level, code]));
  const convert = (value: unknown, row: number): number => {
    if (Object(value) === value && !canBeLevel(value as object)) {
      invalidData(`${columnLabel(name)} at row ${row} is ${show(value)}, which cannot be a level.`, { row });
    }
    const level = toLevel(value);
    if (level === undefined) return NaN;
    const code = codes.get(level) ?? onNew(level, row);
    codes.set(level, code);
    return code;
  };
  // Most values are their own label, and need no converting.
  return new Float64Array(list.length).map((_, row) => codes.get(list[row]) ?? convert(list[row], row));
}

/**
 * Whether a column holds labels. A few words among many numbers are far likelier to be faults, such as
 * "N/A", unless the numbers are text themselves and only a handful, as in "1", "2", "3+".
 */
function holdsLabels(list: ArrayLike<unknown>): boolean {
  if (!Array.isArray(list) || !list.some(isWord)) return false;
  const numbers = new Set(
    [...new Set(list)].filter((value) => !isWord(value) && toLevel(value) !== undefined),
  );
  if (numbers.size <= 10 && [...numbers].every((value) => typeof value === "string")) return true;
  return list.filter(isWord).length >= list.filter((value) => numbers.has(value)).length;
}

/** By value if all are numbers, and otherwise by code unit, which is the same in every locale. */
function sortLevels(levels: readonly string[]): string[] {
  const sorted = [...levels].sort();
  return sorted.some((level) => Number.isNaN(Number(level)))
    ? sorted
    : sorted.sort((a, b) => Number(a) - Number(b));
}

export interface PredictorOptions {
  /** Found from the values if absent. */
  type?: PredictorType;
  levels?: Iterable<Value>;
}

/** Reads a training column. */
export function learnPredictor(
  name: string,
  column: Column,
  options: PredictorOptions,
): { predictor: Predictor; values: Float64Array } {
  const list = toList(columnLabel(name), column) as Value[];
  const listed = options.levels && Array.from(options.levels, (level) => toLevel(level) ?? "");
  const type = options.type ?? (listed ? "ordered" : holdsLabels(list) ? "unordered" : "continuous");

  if (listed && (type === "continuous" || listed.includes("") || new Set(listed).size < listed.length)) {
    invalidOption(
      `levels.${name} must list the distinct levels of a column that is not continuous.`,
      `levels.${name}`,
    );
  }
  if (listed) {
    const values = encode(name, list, listed, (level, row) =>
      invalidData(`${columnLabel(name)} at row ${row} is ${show(level)}, which is not in levels.${name}.`, {
        row,
      }),
    );
    return { predictor: { name, type, temporal: false, levels: listed }, values };
  }
  if (type === "unordered") {
    const met: string[] = [];
    const values = encode(name, list, met, (level) => met.push(level) - 1);
    const levels = sortLevels(met);
    const codes = encode(name, met, levels, () => NaN);
    return {
      predictor: { name, type, temporal: false, levels },
      values: values.map((code) => codes[code] ?? NaN),
    };
  }
  if (type === "ordered" && holdsLabels(list)) {
    invalidOption(
      `${columnLabel(name)} is ordered text: list its levels in order, as levels.${name}.`,
      `levels.${name}`,
    );
  }
  const { values, temporal } = readColumn(columnLabel(name), list);
  return { predictor: { name, type, temporal }, values };
}

/** Reads new values of a column that was learnt before. */
export function readPredictor({ name, levels }: Predictor, column: Column): Float64Array {
  if (!levels) return readColumn(columnLabel(name), column).values;
  return encode(name, toList(columnLabel(name), column), levels, () => UNKNOWN_LEVEL);
}
