import { invalidData } from "../errors.js";
import { type Dialect, dialectOf, faultOf, split } from "./dialect.js";
import { GridReader } from "./grid-reader.js";
import { MAX_ROW_LENGTH, tooLarge } from "./options.js";
import type { TableBuilder } from "./table-builder.js";

/** Reads CSV and its kin, a piece of text at a time. */
export class DelimitedParser {
  private readonly grid: GridReader;
  private readonly dialect: Dialect;
  private rest = "";

  /** `start` is the text's first part, from which its dialect is worked out. */
  constructor(table: TableBuilder, start: string) {
    this.dialect = dialectOf(start, table.options);
    this.grid = new GridReader(table);
    table.delimiter = this.dialect.delimiter;
  }

  add(text: string): void {
    if (this.rest.length + text.search(/[\r\n]|$/) > MAX_ROW_LENGTH) this.refuseLongRow();
    if (text.includes(this.dialect.newline)) this.parse(this.rest + text, true);
    else this.rest += text;
  }

  end(): void {
    this.parse(this.rest, false);
    this.grid.end();
  }

  private refuseLongRow(): never {
    const fault = `Row ${this.grid.row + 1} does not end within ${MAX_ROW_LENGTH} characters`;
    if (this.rest.includes(this.dialect.newline)) invalidData(`${fault}: a quote is left open.`);
    return tooLarge(`${fault}, the most that a row may have.`);
  }

  private parse(text: string, isPartial: boolean): void {
    // A carriage return left on each row's last cell would keep it from the fast path.
    const lines = this.dialect.newline === "\n" && text.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
    const result = split(lines, this.dialect, isPartial);
    const faultAt = faultOf(result);
    if (faultAt !== undefined) {
      invalidData(
        `Row ${this.grid.row + faultAt + 1} has a quote that is left open, or text after a closing quote. ` +
          'A quote inside a quoted cell is written twice: "".',
      );
    }
    this.rest = lines.slice(result.meta.cursor);
    this.grid.add(result.data);
  }
}
