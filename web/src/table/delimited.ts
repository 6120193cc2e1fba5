import Papa from "papaparse";
import { invalidData } from "../errors.js";
import { count, isValue, kindOf, mode } from "./cells.js";
import { GridReader } from "./grid-reader.js";
import { isComment } from "./header.js";
import type { TableBuilder } from "./table-builder.js";

/** A delimiter for files of one column: no text holds it. */
const NONE = "\x1f";
const MAX_ROW_LENGTH = 4_000_000;

interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
}

function split(text: string, dialect: Dialect, isPartial: boolean): Papa.ParseResult<string[]> {
  // Papa Parse's "fast mode" is the slower one in today's engines.
  const result = new Papa.Parser({ ...dialect, fastMode: false }).parse(text, 0, isPartial);
  if (dialect.delimiter === " ") result.data = result.data.map(withoutPadding);
  return result;
}

function withoutPadding(record: string[]): string[] {
  const cells = record.filter((cell) => cell !== "");
  // The mark of a comment stays with its first word.
  return cells[0] === "#" && cells.length > 1 ? [`# ${cells[1]}`, ...cells.slice(2)] : cells;
}

/** The right delimiter cuts the rows into equally many cells, and leaves numbers and dates whole. */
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
  const score = (delimiter: string): number => {
    const records = split(text, { delimiter, newline }, false).data;
    const width = mode(records.map(({ length }) => length).filter((length) => length > 1));
    const regular = records.filter(({ length }) => length === width);
    const cells = regular.slice(-10).flatMap((record) => record.slice(0, 50));
    const valueShare = count(cells, isValue) / cells.length || 0;
    if (delimiter === " " && (valueShare === 0 || regular.length < 0.8 * (records.length - 1))) return 0;
    return regular.length * (0.5 + valueShare) * (delimiter === " " ? 0.3 : 1);
  };

  // "1,5" and "1 Mar 2024" are single values if the name above them is single too.
  const [first, ...below] = lines;
  const isOneName = !/[,;\t|]/.test(first) && !(/\S +\S/.test(first) && /^\s*\d+[ ,]\d/m.test(text));
  if (isOneName && below.length > 0 && below.every((line) => kindOf(line) !== "text")) return NONE;

  // Papa Parse sees a quote only straight after the delimiter.
  const padded = [", ", "; "].filter((delimiter) => text.includes(`${delimiter}"`));
  const candidates = [...padded, "\t", ";", "|", ",", " "].filter((delimiter) => text.includes(delimiter));
  const scores = candidates.map(score);
  const best = Math.max(0, ...scores);
  return best > 0 ? candidates[scores.indexOf(best)] : NONE;
}

/** Reads CSV and its kin, a piece of text at a time. */
export class DelimitedParser {
  private readonly grid: GridReader;
  private readonly dialect: Dialect;
  private rest = "";

  /** `start` is the text's first part, from which its dialect is worked out. */
  constructor(table: TableBuilder, start: string) {
    const newline = start.split("\r").length > 2 * start.split("\n").length - 1 ? "\r" : "\n";
    const { skip = 0, delimiter = guessDelimiter(start, newline, skip) } = table.options;
    this.dialect = { delimiter, newline };
    this.grid = new GridReader(table);
    table.delimiter = delimiter;
  }

  add(text: string): void {
    this.parse(this.rest + text, true);
    if (this.rest.length > MAX_ROW_LENGTH) {
      invalidData(`Row ${this.grid.row + 1} does not end: a quote is left open, or this is no table.`);
    }
  }

  end(): void {
    this.parse(this.rest, false);
    this.grid.end();
  }

  private parse(text: string, isPartial: boolean): void {
    // A carriage return left on each row's last cell would keep it from the fast path.
    const lines = this.dialect.newline === "\n" && text.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
    const { data, errors, meta } = split(lines, this.dialect, isPartial);
    // An error in the unfinished last row may be due to the cut alone.
    const faultAt = errors.find(({ row = 0 }) => row < data.length)?.row;
    if (faultAt !== undefined) {
      invalidData(
        `Row ${this.grid.row + faultAt + 1} has a quote that is left open, or text after a closing quote. ` +
          'A quote inside a quoted cell is written twice: "".',
      );
    }
    this.rest = lines.slice(meta.cursor);
    this.grid.add(data);
  }
}
