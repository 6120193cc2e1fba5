import { invalidData, show } from "../errors.js";
import { DelimitedParser } from "./delimited.js";
import { JsonLinesParser, JsonParser, withoutRemarks } from "./json.js";
import { checkSize, checkTableOptions, tableRules } from "./options.js";
import { TableBuilder } from "./table-builder.js";
import { hiddenTotals } from "./totals.js";
import type { Table, TableOptions } from "./types.js";

/** Pieces this small keep their cells in the young heap, where they cost next to nothing to collect. */
const PIECE = 1 << 14;
/** The length of the text's first part, from which its kind is told. */
const HEAD = 1 << 18;

export interface TextParser {
  add(text: string): void;
  end(): void;
}

/** The parser for the text that begins with `start`. The content decides, since names of files mislead. */
export function chooseParser(table: TableBuilder, start: string, size: number): TextParser {
  const head = start.slice(0, HEAD);
  // eslint-disable-next-line no-control-regex
  if (/[\0-\x08]/.test(head) || head.startsWith("%PDF")) {
    invalidData("The file is binary, not a table. CSV, TSV, JSON, JSON Lines and xlsx can be read.");
  }
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(head)) invalidData("The file is a web page or XML, not a table.");
  const content = withoutRemarks(head).trimStart();
  const isJson = /^(?:\{\s*["}]|\[\s*(?:[[{"\]]|null|[-\d.e]+\s*,))/.test(content);
  if (!isJson || table.options.delimiter) return new DelimitedParser(table, head);
  const isLines = /^[^\n]*[}\]][^\S\n]*\n\s*[{[]/.test(content);
  if (isLines) return new JsonLinesParser(table);
  checkSize("JSON document", size);
  return new JsonParser(table);
}

export function feed(parser: TextParser, text: string): void {
  for (let start = 0; start < text.length; start += PIECE) parser.add(text.slice(start, start + PIECE));
}

/** All that is left in `table`, which must be something. */
export function takeWhole(table: TableBuilder): Table {
  const whole = table.take();
  if (whole.rowCount === 0) invalidData("The file has a row of names but no rows of data.");
  whole.warnings.push(...hiddenTotals(whole));
  return whole;
}

/** Reads CSV, TSV, JSON or JSON Lines from a string, synchronously. */
export function parseTable(text: string, options: TableOptions = {}): Table {
  checkTableOptions(options, tableRules());
  if (typeof text !== "string")
    invalidData(`parseTable takes text, not ${show(text)}. For a file, use readTable.`);
  const table = new TableBuilder(options);
  const content = text.replace(/^\ufeff/, "");
  const parser = chooseParser(table, content, content.length);
  feed(parser, content);
  parser.end();
  return takeWhole(table);
}
