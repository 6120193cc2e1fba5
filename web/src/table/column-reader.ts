import { show } from "../errors.js";
import { parseIsoDate } from "../input/text.js";
import { commonType, count, isFilled, isMissing, textOf, withoutFlag } from "./cells.js";
import { type DateContext, remembering } from "./dates.js";
import { type Form, formOf, needsLongSample } from "./forms.js";
import { englishMonth, monthsOf } from "./months.js";
import { parseDigits } from "./numbers.js";
import { Sentinels } from "./sentinels.js";
import { holdsSerialDays, isSerialDay, outlyingSerialDays } from "./serial-days.js";
import { settleCentury } from "./spacing.js";
import { Evidence, SPELLINGS } from "./spelling.js";
import type { Cell, ColumnType, Stray, TableColumn, TableOptions } from "./types.js";
import { Units } from "./units.js";

/** The number of filled cells from which a column's type is judged. */
const TYPE_SAMPLE = 500;
const LONG_SAMPLE = 10_000;
/** The number of telling cells after which its convention is no longer in question. */
const ENOUGH_VOTES = 20;
const MAX_STRAYS = 100;

interface Waiting {
  cell: Cell;
  index: number;
  row: number;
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
  private readonly sentinels: Sentinels;
  private readonly context: DateContext = { monthOf: englishMonth, traits: new Map() };
  private readonly wantedType?: ColumnType;
  private form?: Form;
  /** What the user has yet to be told of the column, by topic. Each is told once. */
  private readonly remarks = new Map<string, string | undefined>();

  constructor(
    readonly name: string,
    private readonly options: TableOptions,
  ) {
    if (options.types && Object.hasOwn(options.types, name)) this.wantedType = options.types[name];
    if (this.wantedType === "text") this.type = "text";
    this.sentinels = new Sentinels(options.missing);
  }

  /** Reads cell `position` of each record into the values from `start` on. `rows` are their rows in the file. */
  add(records: Cell[][], position: number, rows: number[], start: number): void {
    this.reserve(start + records.length);
    const { numbers, markCode } = this;
    const holdsNumbers = this.type === "number" && !this.form;
    for (let i = 0; i < records.length; i++) {
      const cell = records[i][position];
      // Nearly every cell of a large file is a plain number.
      const value = holdsNumbers && typeof cell === "string" ? parseDigits(cell, markCode) : NaN;
      if (Number.isFinite(value)) numbers[start + i] = value;
      else this.read(cell, start + i, rows[i]);
    }
  }

  /** Judges the type from the cells so far, if it is still open. */
  settleType(): void {
    if (this.type || (this.waiting.length === 0 && !this.wantedType)) return;
    const { name, wantedType, context, options } = this;
    const cells = this.waiting.map(({ cell }) => cell);
    const filled = cells.map((cell) => withoutFlag(textOf(cell))).filter((text) => !isMissing(text));
    const texts = [...new Set(filled)].filter((text) => /\d/.test(text));
    context.monthOf = monthsOf(texts);
    const hasDigits = count(filled, (text) => /\d/.test(text)) > filled.length / 2;
    const sample = { name, texts, wantsDates: wantedType === "date", dateOrder: options.dateOrder, context };
    const form = hasDigits ? formOf(sample) : undefined;
    const type = wantedType ?? form?.type ?? commonType(cells, context);
    this.type = type;
    if (form?.type === type) {
      this.form = form;
      this.parse = form.parse && remembering(form.parse);
      if (form.remark) this.remark("form", form.remark);
    } else if (type !== "text") {
      this.evidence = new Evidence(SPELLINGS[type], context);
      this.setConvention(options[SPELLINGS[type].option]);
    }
    this.readWaiting();
  }

  /** The distinct cells that wait for a convention. */
  waitingTexts(): string[] {
    return [...new Set(this.waiting.map(({ cell }) => withoutFlag(textOf(cell))))];
  }

  /** Whether some number that needed no convention, such as 982, is within one digit of needing one. */
  hasHundreds(): boolean {
    return this.numbers.some((value) => Math.abs(value) >= 100 && Math.abs(value) < 1000);
  }

  setConvention(convention: string | undefined): void {
    if (!convention || !this.type || this.type === "text") return;
    this.convention = convention;
    this.markCode = convention.charCodeAt(0);
    this.parse = SPELLINGS[this.type].parser(convention, this.context);
    this.readWaiting();
  }

  /** Hands over the first `length` values and starts afresh, keeping what is known of the column. */
  take(length: number, warnings: string[]): TableColumn {
    const { name, type = "number", texts } = this;
    if (type === "text") {
      this.tell(warnings);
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
    if (type === "date") this.reviewDates(values);
    this.tell(warnings);
    for (const remark of this.sentinels.clear(values, type)) warnings.push(`Column ${show(name)} ${remark}`);
    const { strayCount } = this;
    const strays = this.strays.sort((a, b) => a.index - b.index);
    this.numbers = new Float64Array(0);
    this.strays = [];
    this.strayCount = 0;

    if (strayCount > 0) {
      const examples = strays.slice(0, 3).map(({ text, row }) => `${show(text)} in row ${row}`);
      const more = strayCount > 3 ? ` and ${strayCount - 3} more` : "";
      warnings.push(
        `Column ${show(name)} holds ${type}s, but not ${examples.join(", ")}${more}: read as missing.`,
      );
    }
    if (type === "number" && !this.wantedType && holdsSerialDays(name, values)) {
      warnings.push(
        `Column ${show(name)} looks like a spreadsheet's serial days, and was read as numbers. For dates, give it the type "date" with the option types.`,
      );
    }
    const unit = this.form?.unit ?? this.units.take(name, values, warnings);
    return { name, type, values, ...(unit && { unit }), strays, strayCount };
  }

  private reserve(length: number): void {
    const old = this.numbers;
    if (this.type === "text" || length <= old.length) return;
    this.numbers = new Float64Array(Math.max(length, 2 * old.length)).fill(NaN, old.length);
    this.numbers.set(old);
  }

  private remark(topic: string, remark: string): void {
    if (!this.remarks.has(topic)) this.remarks.set(topic, remark);
  }

  private tell(warnings: string[]): void {
    for (const [topic, remark] of this.remarks) {
      if (remark) warnings.push(`Column ${show(this.name)} ${remark}`);
      this.remarks.set(topic, undefined);
    }
  }

  private reviewDates(times: Float64Array): void {
    const { traits } = this.context;
    if (traits.has("range")) {
      this.remark("range", `holds ranges such as ${show(traits.get("range"))}. Each was read as its middle.`);
    }
    const periods = (["year", "quarter", "month"] as const).flatMap((trait) => traits.get(trait) ?? []);
    if (periods.length > 1) {
      this.remark(
        "periods",
        `mixes periods, as in ${periods.map(show).join(" and ")}. Each was read as its first day.`,
      );
    }
    const years = traits.has("short year") && settleCentury(times);
    if (years) this.remark(`${years}`, `has years of two digits, which were read as ${years.join(" to ")}.`);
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
      const value = this.form ? NaN : this.readPlain(cell);
      if (Number.isFinite(value)) this.numbers[index] = value;
      else this.readSpelled(type, cell, index, row);
    } else if (isFilled(cell) && this.waiting.push({ cell, index, row }) % TYPE_SAMPLE === 0) {
      // A long run of NA says nothing of the type.
      const latest = this.waiting.slice(-TYPE_SAMPLE).map((each) => textOf(each.cell));
      const text = latest.findLast((each) => !isMissing(each));
      if (text && (this.waiting.length >= LONG_SAMPLE || !needsLongSample(text))) this.settleType();
    }
  }

  private readPlain(cell: Cell): number {
    if (this.type === "date") {
      if (typeof cell === "string") return cell[4] === "-" ? parseIsoDate(cell) : NaN;
      return cell instanceof Date ? cell.getTime() : NaN;
    }
    return typeof cell === "string"
      ? parseDigits(cell, this.markCode)
      : typeof cell === "number"
        ? cell
        : NaN;
  }

  private readSpelled(type: "number" | "date", cell: Cell, index: number, row: number): void {
    const written = textOf(cell);
    const text = withoutFlag(written);
    if (isMissing(text)) return;
    const evidence = this.evidence as Evidence;
    const value = this.parse ? this.parse(text) : evidence.weigh(text, row);
    if (value === undefined) {
      this.waiting.push({ cell, index, row });
      if (evidence.votes[0] + evidence.votes[1] >= ENOUGH_VOTES) this.setConvention(evidence.verdict());
    } else if (Number.isNaN(value)) {
      this.noteStray({ index, row, text: written });
    } else {
      this.numbers[index] = value;
      if (text !== written && !this.remarks.has("flag")) {
        this.remark(
          "flag",
          `has flags, as in ${show(written)} in row ${row}. Its values were read without them.`,
        );
      }
      if (type === "number") this.units.note(text, value);
      else if (isSerialDay(text)) this.serialDays.push({ index, row, text });
    }
  }

  private noteStray(stray: Stray): void {
    if (this.strayCount++ < MAX_STRAYS) this.strays.push(stray);
  }
}
