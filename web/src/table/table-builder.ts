import { invalidData, invalidOption, show } from "../errors.js";
import { suggestion } from "../input/options.js";
import { ColumnReader } from "./column-reader.js";
import { checkWidth, MAX_CELLS, tooLarge } from "./options.js";
import type { Cell, Table, TableOptions } from "./types.js";

/** How many numbers may wait for one that shows the decimal mark, where the file's kind suggests it. */
const PATIENCE = 5000;
const COUNT_NAME = /^n$|\b(?:sample|count|population|votes|respondents)\b/i;

/** Gathers records into typed columns, whatever the format that they came from. */
export class TableBuilder {
  /** The rows held, and not yet taken. */
  rowCount = 0;
  warnings: string[] = [];
  /** What separates the cells, which hints at the decimal mark. */
  delimiter = ",";
  private readonly names = new Set<string>();
  private readonly unnamed = new Set<number>();
  private readonly readers = new Map<number, ColumnReader>();

  constructor(readonly options: TableOptions) {}

  get width(): number {
    return this.names.size;
  }

  /** Whether some cell waits for later rows to show how it is to be read. */
  get isWaiting(): boolean {
    return [...this.readers.values()].some(({ waiting }) => waiting.length > 0);
  }

  /** Adds the column for the records' next position. Blank and repeated names are made distinct. */
  addColumn(wanted: string): void {
    const position = this.width;
    checkWidth(position + 1);
    if (!wanted) this.unnamed.add(position);
    let name = wanted || `column ${position + 1}`;
    while (this.names.has(name)) name += ` (${position + 1})`;
    this.names.add(name);
    if (this.options.columns?.includes(name) ?? true) {
      this.readers.set(position, new ColumnReader(name, this.options));
    }
  }

  /** `rows` holds each record's row in the file, for messages. */
  addRecords(records: Cell[][], rows: number[]): void {
    const start = this.rowCount;
    this.rowCount += records.length;
    if (this.rowCount * this.readers.size > MAX_CELLS) {
      tooLarge(`The table has more than ${MAX_CELLS} cells. Choose some with the option columns.`);
    }
    for (const [position, reader] of this.readers) reader.add(records, position, rows, start);
    for (const reader of this.readers.values()) {
      if (reader.type !== "number" || reader.waiting.length < PATIENCE) continue;
      if (this.delimiter === "," || this.conventionOfOthers(reader)) this.settleConvention(reader);
    }
  }

  /** Hands over the rows held. Whatever is still open is settled now, or refused. */
  take(): Table {
    this.checkNames();
    for (const reader of this.readers.values()) reader.settleType();
    // A margin beside the table has neither a name nor a cell.
    const readers = [...this.readers]
      .filter(([at, { type }]) => type || !this.unnamed.has(at))
      .map(([, reader]) => reader);
    for (const reader of readers) {
      if (reader.waiting.length > 0 && !this.settleConvention(reader)) reader.evidence?.refuse(reader.name);
    }
    const { rowCount, warnings } = this;
    this.rowCount = 0;
    this.warnings = [];
    const columns = readers.map((reader) => reader.take(rowCount, warnings));
    return { columns, rowCount, warnings };
  }

  private checkNames(): void {
    if (this.width === 0) invalidData("The file is empty: it has no rows of data.");
    const { columns = [], types = {} } = this.options;
    const unknown = [...columns, ...Object.keys(types)].find((name) => !this.names.has(name));
    if (unknown !== undefined) {
      invalidOption(
        `The table has no column ${show(unknown)}.${suggestion(unknown, [...this.names])}`,
        "columns",
      );
    }
  }

  private settleConvention(reader: ColumnReader): boolean {
    const isTorn = reader.evidence?.votes.some((votes) => votes > 0);
    const fallback = (): string | undefined =>
      this.conventionOfOthers(reader) ?? this.usualConvention(reader);
    reader.setConvention(reader.evidence?.verdict() ?? (isTorn ? undefined : fallback()));
    return reader.convention !== undefined;
  }

  private conventionOfOthers({ type }: ColumnReader): string | undefined {
    const verdicts = new Set<string | undefined>();
    for (const { type: otherType, evidence } of this.readers.values()) {
      if (otherType === type && evidence?.votes.some((votes) => votes > 0)) verdicts.add(evidence.verdict());
    }
    return verdicts.size === 1 ? [...verdicts][0] : undefined;
  }

  /**
   * Dates go by their spacing, and with points have the day first. Semicolons go with decimal commas, and
   * commas with decimal points; with any other delimiter only a plain 1.234 is safe.
   */
  private usualConvention(reader: ColumnReader): string | undefined {
    const { type, name, evidence } = reader;
    const text = evidence?.doubt?.text ?? "";
    if (type === "date")
      return evidence?.evenOrder(reader.waitingTexts()) ?? (/^\d+\./.test(text) ? "day-first" : undefined);
    const [seen, other, word] = text.includes(",") ? [",", ".", "comma"] : [".", ",", "point"];
    const delimiter = this.delimiter[0];
    // Whoever writes 1.013 to three decimals would write 982 so too.
    const isCount = reader.hasHundreds() || (seen === "," && COUNT_NAME.test(name));
    if (!isCount && seen === ".") return delimiter === ";" ? undefined : ".";
    if (!isCount && delimiter !== "," && delimiter !== ";") return undefined;
    const isDecimal = !isCount && delimiter === ";";
    this.warnings.push(
      `In column ${show(name)}, the ${word} of ${show(text)} was read as ` +
        `${isDecimal ? "the decimal mark" : "a thousands separator"}. ` +
        `If it is not, set the option decimal to "${isDecimal ? other : seen}".`,
    );
    return isDecimal ? seen : other;
  }
}
