import { show } from "../errors.js";
import { parseIsoDate } from "../input/text.js";
import { commonType, isFilled, isMissing, textOf } from "./cells.js";
import { parseDigits } from "./numbers.js";
import { holdsSerialDays, isSerialDay, outlyingSerialDays } from "./serial-days.js";
import { Evidence, SPELLINGS } from "./spelling.js";
import type { Cell, ColumnType, Stray, TableColumn, TableOptions } from "./types.js";
import { Units } from "./units.js";

/** The number of filled cells from which a column's type is judged. */
const TYPE_SAMPLE = 500;
/** The number of telling cells after which its convention is no longer in question. */
const ENOUGH_VOTES = 20;
const MAX_STRAYS = 100;

interface Waiting {
  cell: Cell;
  index: number;
  row: number;
}

/** 20240131 is a number, unless the column's name says otherwise. */
function holdsCompactDates(name: string, cells: Cell[]): boolean {
  const texts = cells.map(textOf).filter((text) => !isMissing(text));
  const isCompact = (text: string): boolean => /^[12]\d{3}(?:0[1-9]|1[0-2])[0-3]\d$/.test(text);
  return /date|day|time|datum/i.test(name) && texts.length > 0 && texts.every(isCompact);
}

/**
 * Turns one column's cells into values. A cell waits while the column's type is unknown, or while its
 * value depends on a convention that later rows may yet reveal.
 */
export class ColumnReader {
  type?: ColumnType;
  /** The decimal mark, or the order of day and month. */
  convention?: string;
  evidence?: Evidence;
  waiting: Waiting[] = [];
  private numbers = new Float64Array(0);
  private texts: string[] = [];
  private markCode = -1;
  private parse?: (text: string) => number;
  private strays: Stray[] = [];
  private strayCount = 0;
  private serialDays: Stray[] = [];
  private readonly units = new Units();

  constructor(
    readonly name: string,
    private readonly options: TableOptions,
  ) {
    if (options.types && Object.hasOwn(options.types, name)) this.setType(options.types[name]);
  }

  /** Reads cell `position` of each record into the values from `start` on. `rows` are their rows in the file. */
  add(records: Cell[][], position: number, rows: number[], start: number): void {
    this.reserve(start + records.length);
    for (let i = 0; i < records.length; i++) this.read(records[i][position], start + i, rows[i]);
  }

  /** Judges the type from the cells so far, if it is still open. */
  settleType(): void {
    if (this.type || this.waiting.length === 0) return;
    const cells = this.waiting.map(({ cell }) => cell);
    this.setType(holdsCompactDates(this.name, cells) ? "date" : commonType(cells));
    this.readWaiting();
  }

  setConvention(convention: string | undefined): void {
    if (!convention || !this.type || this.type === "text") return;
    this.convention = convention;
    this.markCode = convention.charCodeAt(0);
    this.parse = SPELLINGS[this.type].parser(convention);
    this.readWaiting();
  }

  /** Hands over the first `length` values and starts afresh, keeping what is known of the column. */
  take(length: number, warnings: string[]): TableColumn {
    const { name, type = "number", texts } = this;
    if (type === "text") {
      this.texts = [];
      while (texts.length < length) texts.push("");
      return { name, type, values: texts };
    }
    this.reserve(length);
    const values = this.numbers.slice(0, length);
    for (const stray of outlyingSerialDays(this.serialDays.splice(0), values)) {
      values[stray.index] = NaN;
      this.noteStray(stray);
    }
    const { strayCount } = this;
    const strays = this.strays.sort((a, b) => a.index - b.index);
    this.numbers.fill(NaN);
    this.strays = [];
    this.strayCount = 0;

    if (strayCount > 0) {
      const examples = strays.slice(0, 3).map(({ text, row }) => `${show(text)} in row ${row}`);
      const more = strayCount > 3 ? ` and ${strayCount - 3} more` : "";
      warnings.push(
        `Column ${show(name)} holds ${type}s, but not ${examples.join(", ")}${more}: read as missing.`,
      );
    }
    if (type === "number" && !this.options.types?.[name] && holdsSerialDays(name, values)) {
      warnings.push(
        `Column ${show(name)} looks like a spreadsheet's serial days, and was read as numbers. For dates, give it the type "date" with the option types.`,
      );
    }
    const unit = this.units.take(name, values, warnings);
    return { name, type, values, ...(unit && { unit }), strays, strayCount };
  }

  private reserve(length: number): void {
    const old = this.numbers;
    if (this.type === "text" || length <= old.length) return;
    this.numbers = new Float64Array(Math.max(length, 2 * old.length)).fill(NaN, old.length);
    this.numbers.set(old);
  }

  private setType(type: ColumnType): void {
    this.type = type;
    if (type === "text") return;
    this.evidence = new Evidence(SPELLINGS[type]);
    this.setConvention(this.options[SPELLINGS[type].option]);
  }

  private readWaiting(): void {
    for (const { cell, index, row } of this.waiting.splice(0)) this.read(cell, index, row);
  }

  private read(cell: Cell, index: number, row: number): void {
    const { type } = this;
    if (type === "text") {
      while (this.texts.length < index) this.texts.push("");
      this.texts.push(textOf(cell));
    } else if (type) {
      const value = this.readPlain(cell);
      if (Number.isFinite(value)) this.numbers[index] = value;
      else this.readSpelled(type, cell, index, row);
    } else if (isFilled(cell) && this.waiting.push({ cell, index, row }) % TYPE_SAMPLE === 0) {
      // A long run of NA says nothing of the type.
      const latest = this.waiting.slice(-TYPE_SAMPLE);
      if (latest.some((each) => !isMissing(textOf(each.cell)))) this.settleType();
    }
  }

  private readPlain(cell: Cell): number {
    if (this.type === "date") {
      return typeof cell === "string" ? parseIsoDate(cell) : cell instanceof Date ? cell.getTime() : NaN;
    }
    return typeof cell === "string"
      ? parseDigits(cell, this.markCode)
      : typeof cell === "number"
        ? cell
        : NaN;
  }

  private readSpelled(type: "number" | "date", cell: Cell, index: number, row: number): void {
    const text = textOf(cell);
    if (isMissing(text)) return;
    const evidence = this.evidence as Evidence;
    const value = this.parse ? this.parse(text) : evidence.weigh(text, row);
    if (value === undefined) {
      this.waiting.push({ cell, index, row });
      if (evidence.votes[0] + evidence.votes[1] >= ENOUGH_VOTES) this.setConvention(evidence.verdict());
    } else if (Number.isNaN(value)) {
      this.noteStray({ index, row, text });
    } else {
      this.numbers[index] = value;
      if (type === "number") this.units.note(text, value);
      else if (isSerialDay(text)) this.serialDays.push({ index, row, text });
    }
  }

  private noteStray(stray: Stray): void {
    if (this.strayCount++ < MAX_STRAYS) this.strays.push(stray);
  }
}
