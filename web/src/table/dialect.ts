// How delimited text is cut into cells, and working that out from its start.
import { greatest } from "d3-array";
import Papa from "papaparse";
import { count, isFilled, isValue, kindOf, mode } from "./cells.js";
import { isComment } from "./records.js";
import type { TableOptions } from "./types.js";

/** A delimiter for files of one column: no text holds it. */
const NONE = "\x1f";

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
}

/** How well a delimiter cuts some lines. */
interface Trial {
  delimiter: string;
  /** The number of records that are not of the usual width. */
  misfits: number;
  /** Whether it frees some numbers or dates, and leaves none in a cell for commas to cut out. */
  freesValues: boolean;
  score: number;
}

/** Whether a quoted cell is really what stood between two ditto or inch marks: it holds cells of its own. */
function isSwallowed(cell: string, { delimiter, newline }: Dialect): boolean {
  if (!cell.includes(newline)) return cell === "\t" && delimiter === "\t";
  const edges = [cell[0], cell.at(-1)];
  const isBetweenMarks = edges.every((edge) => edge === delimiter || edge === newline);
  return cell.includes(delimiter) && (delimiter === "\t" || isBetweenMarks);
}

/** The first record with a faulty quote. An error in the unfinished last one may be due to the cut alone. */
export function faultOf({ errors, data }: Papa.ParseResult<string[]>): number | undefined {
  return errors.find(({ row = 0 }) => row < data.length)?.row;
}

export function split(text: string, dialect: Dialect, isPartial: boolean): Papa.ParseResult<string[]> {
  // Papa Parse's "fast mode" is the slower one in today's engines.
  const parse = (quoteChar: string): Papa.ParseResult<string[]> =>
    new Papa.Parser({ ...dialect, quoteChar, fastMode: false }).parse(text, 0, isPartial);
  let result = parse('"');
  // Spreadsheets quote cells among tabs, but the format itself knows no quotes.
  const isBroken = dialect.delimiter === "\t" && faultOf(result) !== undefined;
  const hasSwallowed = (record: string[]): boolean => record.some((cell) => isSwallowed(cell, dialect));
  const mayHaveMarks =
    text.includes('"') && (dialect.delimiter === "\t" || /[\r\n,;| ]"[\r\n,;| ]/.test(text));
  if (isBroken || (mayHaveMarks && result.data.some(hasSwallowed))) {
    result = parse("\0");
    result.data = result.data.map((record) => record.map((cell) => cell.replace(/^"(.*)"$/, "$1")));
  }
  if (dialect.delimiter === " ") result.data = result.data.map(withoutPadding);
  return result;
}

function withoutPadding(record: string[]): string[] {
  const cells = record.filter((cell) => cell !== "");
  // The mark of a comment stays with its first word.
  return cells[0] === "#" && cells.length > 1 ? [`# ${cells[1]}`, ...cells.slice(2)] : cells;
}

/** Whether the tabs that cut this record only trail it, or line up cells that commas have already ended. */
function isPadding(record: string[]): boolean {
  const cells = record.filter(isFilled);
  return cells.length === 1 ? /[,;]/.test(cells[0]) : cells.slice(0, -1).every((cell) => /[,;]$/.test(cell));
}

/** Such as "1,2,north", which is no value but a list that holds one. */
function hidesValue(cell: string): boolean {
  return !isValue(cell) && cell.split(",").some(isValue);
}

/** The right delimiter cuts the rows into equally many cells, and leaves numbers and dates whole. */
function tryDialect(text: string, dialect: Dialect): Trial {
  const { delimiter } = dialect;
  const records = split(text, dialect, false).data;
  const width = mode(records.map(({ length }) => length).filter((length) => length > 1));
  const regular = records.filter(({ length }) => length === width);
  const sample = regular.slice(-10).map((record) => record.slice(0, 50));
  const cells = sample.flat();
  const valueShare = count(cells, isValue) / cells.length || 0;
  const areSpacesLikely = valueShare > 0 && regular.length >= 0.8 * (records.length - 1);
  const isUnlikely = delimiter === " " ? !areSpacesLikely : delimiter === "\t" && regular.every(isPadding);
  const score = isUnlikely ? 0 : regular.length * (0.5 + valueShare) * (delimiter === " " ? 0.3 : 1);
  const hidesValues = count(sample, (record) => record.some(hidesValue)) > sample.length / 2;
  const freesValues = valueShare > 0 && !hidesValues;
  return { delimiter, misfits: records.length - regular.length, freesValues, score };
}

/** "1,5" and "1 Mar 2024" are single values if the name above them is single too. */
function isOneColumn([first, ...below]: string[], text: string): boolean {
  const isOneName = !/[,;\t|]/.test(first) && !(/\S +\S/.test(first) && /^\s*\d+[ ,]\d/m.test(text));
  return isOneName && below.length > 0 && below.every((line) => kindOf(line) !== "text");
}

function guessDelimiter(start: string, newline: Dialect["newline"], skip: number): string {
  const isTelling = (line: string): boolean =>
    /[^\s,;]/.test(line) && !isComment([line.split(/[,;\t]/)[0], ""]);
  const lines = start
    .split(newline, skip + 20_000)
    .slice(skip)
    .filter(isTelling)
    .slice(0, 100);
  if (lines.length === 0) return ",";
  const text = lines.join(newline);
  if (isOneColumn(lines, text)) return NONE;

  // Papa Parse sees a quote only straight after the delimiter.
  const padded = [", ", "; "].filter((delimiter) => text.includes(`${delimiter}"`));
  const trials = [...padded, "\t", ";", "|", ",", " "]
    .filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => tryDialect(text, { delimiter, newline }))
    .filter(({ score }) => score > 0);
  // Commas and spaces also stand inside numbers, whose halves then look like values. Other marks do not.
  const fewestMisfits = Math.min(...trials.map(({ misfits }) => misfits));
  const sure = trials.filter(
    ({ delimiter, misfits, freesValues }) =>
      /[\t;|]/.test(delimiter) && misfits === fewestMisfits && freesValues,
  );
  return greatest(sure.length > 0 ? sure : trials, ({ score }) => score)?.delimiter ?? NONE;
}

/** The dialect of the text that begins with `start`. */
export function dialectOf(start: string, options: TableOptions): Dialect {
  const newline = start.split("\r").length > 2 * start.split("\n").length - 1 ? "\r" : "\n";
  const { skip = 0, delimiter = guessDelimiter(start, newline, skip) } = options;
  return { delimiter, newline };
}
