import { invalidData, show } from "../errors.js";
import { decoderFor } from "./decode.js";
import { checkSize, checkTableOptions, readRules } from "./options.js";
import { TableBuilder } from "./table-builder.js";
import { chooseParser, feed, takeWhole, type TextParser } from "./text.js";
import type { ReadOptions, Table } from "./types.js";

/** A `File` is a `Blob`, and Node's `Buffer` a `Uint8Array`. A string is the table's text, not a path. */
export type TableSource = Blob | ArrayBuffer | Uint8Array | string;

const SLICE = 1 << 20;
/** The most cells that a chunked read holds back while it waits for a row that settles a column. */
const MAX_HELD_CELLS = 4_000_000;

function toBlob(source: TableSource): Blob {
  if (source instanceof Blob) return source;
  if (typeof source === "string" || source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return new Blob([source as BlobPart]);
  }
  return invalidData(`A table is read from a File, a Blob, bytes or text, not from ${show(source)}.`);
}

async function readSlice(file: Blob, start: number, length: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(start, start + length).arrayBuffer());
}

/** Reads the file into `table`, and pauses after each slice. */
async function* fill(table: TableBuilder, file: Blob, options: ReadOptions): AsyncGenerator<void> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const signature = String.fromCharCode(...(await readSlice(file, 0, 4)));
  if (signature === "\xd0\xcf\x11\xe0") {
    invalidData("The file is an old xls workbook, or one with a password. Save it as plain xlsx or CSV.");
  }
  if (signature === "PK\x03\x04") {
    checkSize("workbook", file.size);
    const { readSheet } = await import("./workbook.js");
    await readSheet(file, table, options.sheet);
  } else {
    let decoder: TextDecoder | undefined;
    let parser: TextParser | undefined;
    for (let start = 0; start < file.size; start += SLICE) {
      const bytes = await readSlice(file, start, SLICE);
      signal?.throwIfAborted();
      decoder ??= decoderFor(bytes, options.encoding);
      const text = decoder.decode(bytes, { stream: true });
      feed((parser ??= chooseParser(table, text)), text);
      if (start + SLICE >= file.size) break;
      onProgress?.((start + SLICE) / file.size);
      yield;
    }
    parser?.end();
  }
  signal?.throwIfAborted();
  onProgress?.(1);
}

/** Reads CSV, TSV, JSON, JSON Lines or xlsx into typed columns. */
export async function readTable(source: TableSource, options: ReadOptions = {}): Promise<Table> {
  checkTableOptions(options, readRules());
  const file = toBlob(source);
  checkSize("table", file.size);
  const table = new TableBuilder(options);
  const slices = fill(table, file, options);
  while (!(await slices.next()).done);
  return takeWhole(table);
}

/**
 * Reads a file of any size as a series of tables, in constant memory if it is delimited text or JSON Lines.
 * The rules are those of `readTable`.
 */
export async function* readTableChunks(
  source: TableSource,
  options: ReadOptions = {},
): AsyncGenerator<Table> {
  checkTableOptions(options, readRules());
  const table = new TableBuilder(options);
  const slices = fill(table, toBlob(source), options);
  let isFirst = true;
  while (!(await slices.next()).done) {
    if (table.rowCount === 0 || (table.isWaiting && table.rowCount * table.width < MAX_HELD_CELLS)) continue;
    isFirst = false;
    yield table.take();
  }
  if (isFirst) yield takeWhole(table);
  else if (table.rowCount > 0 || table.warnings.length > 0) yield table.take();
}
