import { KernregError } from "../errors.js";
import {
  callable,
  checkOption,
  checkOptions,
  either,
  flag,
  integer,
  oneOf,
  record,
  rule,
  type Rules,
} from "../input/options.js";
import type { ReadOptions, TableOptions } from "./types.js";

export const MAX_CELLS = 100_000_000;
const MAX_COLUMNS = 20_000;
export const MAX_ROW_LENGTH = 4_000_000;
/** The most bytes, or characters, that are read whole. */
const MAX_SIZE = { table: 1e9, "JSON document": 250e6, workbook: 50e6, "workbook, unpacked,": 300e6 };

export function tooLarge(message: string): never {
  throw new KernregError("too-large", message);
}

export function checkSize(kind: keyof typeof MAX_SIZE, size: number): void {
  if (size <= MAX_SIZE[kind]) return;
  const advice = kind === "table" ? "Read it in parts with readTableChunks." : "Save it as CSV.";
  tooLarge(`The file is too large: a ${kind} may have at most ${MAX_SIZE[kind] / 1e6} MB. ${advice}`);
}

export function checkWidth(width: number): void {
  if (width > MAX_COLUMNS) tooLarge(`The table has more than ${MAX_COLUMNS} columns.`);
}

const isText = (value: unknown): value is string => typeof value === "string";

export function tableRules(): Rules<TableOptions> {
  return {
    delimiter: rule(
      "text with no quote or line break",
      (value) => isText(value) && /^[^"\r\n]+$/.test(value),
    ),
    decimal: oneOf([".", ","]),
    dateOrder: oneOf(["day-first", "month-first", "year-first"]),
    missing: rule("an array of numbers", (value) => Array.isArray(value) && value.every(Number.isFinite)),
    header: flag,
    skip: integer(0),
    columns: rule("an array of names", (value) => Array.isArray(value) && value.every(isText)),
    types: record,
  };
}

export function readRules(): Rules<ReadOptions> {
  return {
    ...tableRules(),
    encoding: rule("the name of an encoding", isText),
    sheet: either(rule("a name", isText), integer(1)),
    onProgress: callable,
    signal: rule("an AbortSignal", (value) => typeof (value as AbortSignal)?.throwIfAborted === "function"),
  };
}

export function checkTableOptions(options: TableOptions, rules: Rules<TableOptions>): void {
  checkOptions(options, rules);
  for (const [name, type] of Object.entries(options.types ?? {})) {
    checkOption(`types.${name}`, type, oneOf(["number", "date", "text"]));
  }
}
