import { readChunks, type ReadSheet, readWhole } from "./file.js";
import { type TableSource, toBlob } from "./source.js";
import type { ReadOptions, Table } from "./types.js";

const readSheet: ReadSheet = async (...args) => (await import("./workbook.js")).readSheet(...args);

/** Reads CSV, TSV, JSON, JSON Lines or xlsx into typed columns. */
export async function readTable(source: TableSource, options: ReadOptions = {}): Promise<Table> {
  return readWhole(toBlob(source), options, readSheet);
}

/**
 * Reads a file of any size as a series of tables, in constant memory if it is delimited text or JSON Lines.
 * The rules are those of `readTable`.
 */
export async function* readTableChunks(
  source: TableSource,
  options: ReadOptions = {},
): AsyncGenerator<Table> {
  yield* readChunks(toBlob(source), options, readSheet);
}
