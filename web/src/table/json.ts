import { invalidData, show } from "../errors.js";
import { isRecord } from "../input/options.js";
import { GridReader } from "./grid-reader.js";
import { checkSize } from "./options.js";
import type { TableBuilder } from "./table-builder.js";
import type { Cell } from "./types.js";

const BATCH = 4096;
const MAX_DEPTH = 8;

/** Blanks the lines that people put around JSON: comments, and Markdown's fences. No string spans lines. */
export function withoutRemarks(text: string): string {
  return text.replace(/(^|\n)[ \t]*(?:#|\/\/|```)[^\n]*/g, "$1");
}

/** Python writes NaN and Infinity bare, which JSON does not allow. As text they are read like any cell. */
function quoteNonFinite(text: string): string {
  if (!text.includes("NaN") && !text.includes("Infinity")) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g, (token) =>
    token[0] === '"' ? token : `"${token}"`,
  );
}

function parse(text: string, place: string): unknown {
  try {
    return JSON.parse(quoteNonFinite(text));
  } catch (error) {
    return invalidData(`${place} is not valid JSON: ${(error as Error).message}`);
  }
}

function toCell(value: unknown): Cell {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : (value as Cell);
}

/** Reads rows that are objects, whose keys may come and go, or else arrays. */
class RowReader {
  private readonly positions = new Map<string, number>();
  private grid?: GridReader;

  constructor(private readonly table: TableBuilder) {}

  add(items: unknown[], rows: number[]): void {
    if (this.table.width === 0 && items.length > 0 && !items.some(isRecord)) {
      this.grid ??= new GridReader(this.table);
    }
    if (this.grid) return this.grid.add(items.map((item) => [item].flat().map(toCell)));
    const records = items.map((item, i) => {
      if (item !== null && !isRecord(item)) invalidData(`Row ${rows[i]} is ${show(item)}, not an object.`);
      return this.flatten(item ?? {}, "", [], 0);
    });
    this.table.addRecords(records, rows);
  }

  end(): void {
    this.grid?.end();
  }

  /** `{ a: { b: 1 } }` gives the column "a.b". */
  private flatten(item: Record<string, unknown>, prefix: string, record: Cell[], depth: number): Cell[] {
    for (const key in item) {
      const value = item[key];
      if (isRecord(value) && depth < MAX_DEPTH) this.flatten(value, `${prefix}${key}.`, record, depth + 1);
      else record[this.positionOf(prefix + key)] = toCell(value);
    }
    return record;
  }

  private positionOf(name: string): number {
    const known = this.positions.get(name);
    if (known !== undefined) return known;
    this.positions.set(name, this.table.width);
    this.table.addColumn(name.trim());
    return this.table.width - 1;
  }
}

function transpose(columns: [string, unknown[]][]): unknown[] {
  const [firstName, first] = columns[0];
  for (const [name, { length }] of columns) {
    if (length !== first.length) {
      invalidData(`${show(name)} has ${length} values but ${show(firstName)} has ${first.length}.`);
    }
  }
  return first.map((_, i) => Object.fromEntries(columns.map(([name, values]) => [name, values[i]])));
}

/** The rows of a document: itself, its columns side by side, or the longest list of rows that it wraps. */
function findRows(document: unknown, depth = 0): unknown[] {
  if (Array.isArray(document)) return document;
  if (!isRecord(document) || depth > MAX_DEPTH) return [];
  const { columns: names, data } = document;
  if (Array.isArray(names) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));
  }
  const entries = Object.entries(document);
  const lists = entries.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const tables = lists.map(([, list]) => list).filter(([item]) => typeof item === "object" && item !== null);
  if (tables.length > 0) return tables.reduce((a, b) => (b.length > a.length ? b : a));
  if (lists.length > 0) return transpose(lists);

  // pandas writes each column as an object keyed by row number.
  const isIndexed = (value: unknown): boolean => isRecord(value) && /^\d+$/.test(Object.keys(value)[0]);
  if (entries.length > 0 && entries.every(([, value]) => isIndexed(value))) {
    return transpose(entries.map(([name, value]) => [name, Object.values(value as object)]));
  }
  const inner = entries.map(([, value]) => findRows(value, depth + 1));
  return inner.reduce((a, b) => (b.length > a.length ? b : a), depth === 0 ? [document] : []);
}

/** Reads one JSON document, which has to be whole before any of it can be parsed. */
export class JsonParser {
  private text = "";

  constructor(private readonly table: TableBuilder) {}

  add(text: string): void {
    this.text += text;
  }

  end(): void {
    const items = findRows(parse(withoutRemarks(this.text), "The file"));
    const reader = new RowReader(this.table);
    for (let start = 0; start < items.length; start += BATCH) {
      const batch = items.slice(start, start + BATCH);
      const rows = batch.map((_, i) => start + i + 1);
      reader.add(batch, rows);
    }
    reader.end();
  }
}

/** Reads JSON Lines, a piece of text at a time. */
export class JsonLinesParser {
  private readonly reader: RowReader;
  private rest = "";
  private row = 0;

  constructor(table: TableBuilder) {
    this.reader = new RowReader(table);
  }

  add(text: string): void {
    const lines = text.split(/\r?\n/);
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop() ?? "";
    checkSize("JSON document", this.rest.length);
    const items = [];
    const rows = [];
    for (const line of lines) {
      this.row++;
      if (line[0] !== "{" && withoutRemarks(line).trim() === "") continue;
      items.push(parse(line, `Row ${this.row}`));
      rows.push(this.row);
    }
    this.reader.add(items, rows);
  }

  end(): void {
    this.add("\n");
    this.reader.end();
  }
}
