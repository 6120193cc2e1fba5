import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { invalidData, invalidOption, KernregError, show } from "../errors.js";
import { GridReader } from "./grid-reader.js";
import { isContent } from "./header.js";
import { checkSize } from "./options.js";
import type { TableBuilder } from "./table-builder.js";
import type { Cell } from "./types.js";

/**
 * The workbook with its XML parts alone, uncompressed. Left to itself the reader would unpack any size, and
 * on workers of its own, which a page's policy may forbid.
 */
function unpack(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false;
      checkSize("workbook, unpacked,", (size += originalSize));
      return true;
    },
  });
  return zipSync(parts, { level: 0 });
}

async function readSheets(file: Blob): ReturnType<typeof readWorkbook<number>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return await readWorkbook(unpack(bytes));
  } catch (error) {
    if (error instanceof KernregError) throw error;
    return invalidData(`The file is a zip archive, but no xlsx workbook that can be read (${error}).`);
  }
}

/** A workbook holds times as fractions of a day, which the reader rounds down: 10:30 may come as 10:29:59.999. */
function roundTimes(records: Cell[][]): void {
  for (const record of records) {
    for (const cell of record) {
      if (cell instanceof Date && cell.getUTCMilliseconds() === 999) cell.setTime(cell.getTime() + 1);
    }
  }
}

/** Reads one sheet of an xlsx file into `table`. */
export async function readSheet(file: Blob, table: TableBuilder, wanted?: string | number): Promise<void> {
  const sheets = await readSheets(file);
  const names = sheets.map(({ sheet }) => sheet);
  const sizes = sheets.map(({ data }) => (data as Cell[][]).filter(isContent).length);
  const choice = wanted ?? sizes.indexOf(Math.max(...sizes)) + 1;
  const index = typeof choice === "number" ? choice - 1 : names.indexOf(choice);
  const list = names.map(show).join(", ");
  if (!sheets[index])
    invalidOption(`sheet is ${show(choice)}, but the workbook's sheets are ${list}.`, "sheet");
  if (wanted === undefined && sizes.filter(Boolean).length > 1) {
    table.warnings.push(
      `Of the sheets ${list}, ${show(names[index])} was read. The option sheet picks another.`,
    );
  }
  const records = sheets[index].data as Cell[][];
  roundTimes(records);
  const grid = new GridReader(table);
  grid.add(records);
  grid.end();
}
