import { invalidData, invalidOption, show } from "../errors.js";
import { decoderFor } from "./decode.js";
import { checkSize, checkTableOptions, readRules } from "./options.js";
import { isWorkbook, readSlice } from "./source.js";
import { TableBuilder } from "./table-builder.js";
import { chooseParser, feed, takeWhole, type TextParser } from "./text.js";
import type { ReadOptions, Table } from "./types.js";

/** The workbook reader is passed in, so that a bundle which does without it does not hold it. */
export type ReadSheet = (file: Blob, table: TableBuilder, sheet?: string | number) => Promise<void>;

const SLICE = 1 << 20;
/** The most cells that a chunked read holds back while it waits for a row that settles a column. */
const MAX_HELD_CELLS = 4_000_000;

async function* fillFromText(table: TableBuilder, file: Blob, options: ReadOptions): AsyncGenerator<void> {
  let decoder: TextDecoder | undefined;
  let parser: TextParser | undefined;
  for (let start = 0; start < file.size; start += SLICE) {
    const bytes = await readSlice(file, start, SLICE);
    options.signal?.throwIfAborted();
    decoder ??= decoderFor(bytes, options.encoding);
    const isLast = start + SLICE >= file.size;
    const text = decoder.decode(bytes, { stream: true }) + (isLast ? decoder.decode() : "");
    feed((parser ??= chooseParser(table, text, file.size)), text);
    if (isLast) break;
    options.onProgress?.((start + SLICE) / file.size);
    yield;
  }
  parser?.end();
}

/** Reads the file into `table`, and pauses after each slice. */
async function* fill(
  table: TableBuilder,
  file: Blob,
  options: ReadOptions,
  readSheet?: ReadSheet,
): AsyncGenerator<void> {
  options.signal?.throwIfAborted();
  if (await isWorkbook(file)) {
    if (!readSheet) invalidData("The file is a workbook, which cannot be read here. Save it as CSV.");
    checkSize("workbook", file.size);
    await readSheet(file, table, options.sheet);
  } else {
    const { sheet = 1 } = options;
    if (sheet !== 1)
      invalidOption(`sheet is ${show(sheet)}, but the file is no workbook: it has one table.`, "sheet");
    yield* fillFromText(table, file, options);
  }
  options.signal?.throwIfAborted();
  options.onProgress?.(1);
}

export async function readWhole(file: Blob, options: ReadOptions, readSheet?: ReadSheet): Promise<Table> {
  checkTableOptions(options, readRules());
  checkSize("table", file.size);
  const table = new TableBuilder(options);
  const slices = fill(table, file, options, readSheet);
  while (!(await slices.next()).done);
  return takeWhole(table);
}

export async function* readChunks(
  file: Blob,
  options: ReadOptions,
  readSheet?: ReadSheet,
): AsyncGenerator<Table> {
  checkTableOptions(options, readRules());
  const table = new TableBuilder(options);
  const slices = fill(table, file, options, readSheet);
  let isFirst = true;
  while (!(await slices.next()).done) {
    if (table.rowCount === 0 || (table.isWaiting && table.rowCount * table.width < MAX_HELD_CELLS)) continue;
    isFirst = false;
    yield table.take();
  }
  if (isFirst) yield takeWhole(table);
  else if (table.rowCount > 0 || table.warnings.length > 0) yield table.take();
}
