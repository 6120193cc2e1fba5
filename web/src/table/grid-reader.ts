import { invalidData, show } from "../errors.js";
import { isValue, textOf } from "./cells.js";
import { findHeader } from "./header.js";
import { checkWidth } from "./options.js";
import { extent, isComment, isContent, isHashRow } from "./records.js";
import type { TableBuilder } from "./table-builder.js";
import { isTotal } from "./totals.js";
import type { Cell } from "./types.js";

/** The number of records with content among which the header is sought. */
const HEAD = 200;
/** The number of last records that could be notes or totals. */
const TAIL = 20;
/** The number of rows left out that each get a warning of their own. */
const MAX_TOLD = 30;

/** Finds the table in a grid of cells: below its titles, above its notes, without blank rows or comments. */
export class GridReader {
  /** The number of records seen. */
  row = 0;
  private names?: string[];
  private records: Cell[][] = [];
  private rows: number[] = [];
  private contentCount = 0;
  private hasInnerTotals = false;
  private hasLabels = false;
  private leftOutCount = 0;

  constructor(private readonly table: TableBuilder) {}

  add(records: Cell[][]): void {
    const { skip = 0 } = this.table.options;
    for (const record of records) {
      if (++this.row <= skip) continue;
      if (this.names) this.addToBody(record, this.row, this.names);
      else this.addToHead(record);
    }
    if (this.names) this.flush(this.records.length - TAIL);
  }

  end(): void {
    if (!this.names && this.contentCount > 0) this.readHeader();
    this.flush(this.footerStart());
    for (const [i, record] of this.records.entries()) {
      this.leaveOut(record, this.rows[i], "a total or a note below the table");
    }
    const untold = this.leftOutCount - MAX_TOLD;
    if (untold > 0) this.table.warnings.push(`${untold} more rows were left out.`);
  }

  private leaveOut(record: Cell[], row: number, reason: string): void {
    if (this.leftOutCount++ >= MAX_TOLD) return;
    this.table.warnings.push(
      `Row ${row} (${show(record.map(textOf).find(Boolean))}) was left out, as ${reason}.`,
    );
  }

  private addToHead(record: Cell[]): void {
    checkWidth(extent(record));
    if (isContent(record)) this.contentCount++;
    // One blank record stands for a run of them, so that a file of blank lines takes no memory.
    else if (extent(record) === 0 && extent(this.records.at(-1) ?? []) === 0) return;
    this.records.push(record);
    this.rows.push(this.row);
    if (this.contentCount === HEAD) this.readHeader();
  }

  private readHeader(): void {
    const records = this.records.splice(0);
    const rows = this.rows.splice(0);
    const { names, bodyStart, hasLabels, leftOut, doubt } = findHeader(records, this.table.options.header);
    this.names = names;
    this.hasLabels = hasLabels;
    for (const at of leftOut) this.leaveOut(records[at], rows[at], "it stands above the table");
    if (doubt) this.table.warnings.push(`Row ${rows[doubt.at]} ${doubt.remark}`);
    for (const name of names) this.table.addColumn(name);
    for (let i = bodyStart; i < records.length; i++) this.addToBody(records[i], rows[i], names);
  }

  private addToBody(record: Cell[], row: number, names: string[]): void {
    const first = record[0];
    // Most rows begin with a digit, which rules out all that follows.
    const code = typeof first === "string" ? first.charCodeAt(0) : 0;
    if (!(code >= 48 && code <= 57)) {
      if (isComment(record) && isHashRow(record, names.length)) {
        // Among labels "# of cars" is one more. Before a number or a date, the mark strikes its row out.
        if (!this.hasLabels) return names.length > 1 ? this.leaveOut(record, row, "a comment") : undefined;
      } else if (!isContent(record)) return;
      // Files that were joined repeat their header.
      if (first === names[0] && names.length > 1 && names.every((name, j) => name === textOf(record[j])))
        return;
    }
    if (record.length > names.length && extent(record) > names.length) {
      invalidData(
        `Row ${row} has ${extent(record)} cells, but the table has ${names.length} columns. ` +
          "Put quotes around a cell that holds the delimiter, or set the option delimiter or skip.",
      );
    }
    if (record.length < names.length && this.table.delimiter === " " && record.some(isValue)) {
      invalidData(
        `Row ${row} lacks a cell, and spaces do not show which. Write NA where a value is missing.`,
      );
    }
    this.records.push(record);
    this.rows.push(row);
  }

  private flush(count: number): void {
    if (count <= 0) return;
    const { records, rows } = this;
    this.records = records.splice(count);
    this.rows = rows.splice(count);
    this.hasInnerTotals ||= records.slice(-HEAD).some(isTotal);
    this.table.addRecords(records, rows);
  }

  private footerStart(): number {
    const { records } = this;
    const isNote = (record: Cell[]): boolean => extent(record) === 1 && !isValue(record[0]);
    let start = records.findLastIndex((record) => !isNote(record)) + 1;
    if (this.table.width === 1 || start === 0) return records.length;
    // Below a column of labels, a lone label is a row with its values missing, unless a gap sets it off.
    const isSetOff = (i: number): boolean => this.rows[i] > this.rows[i - 1] + 1;
    const isLabel = (i: number): boolean => !isSetOff(i) && !/:|^\*/.test(textOf(records[i][0]));
    if (!isValue(records[start - 1][0]) && !isTotal(records[start - 1])) {
      while (start < records.length && isLabel(start)) start++;
    }
    // "Total" is a group like any other if it also occurs higher up.
    const isOnlyTotal = !this.hasInnerTotals && records.findIndex(isTotal) === start - 1;
    return isOnlyTotal && start > 1 ? start - 1 : start;
  }
}
