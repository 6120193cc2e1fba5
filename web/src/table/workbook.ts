import readWorkbook from "read-excel-file/universal";
import { invalidData, invalidOption, show } from "../errors.js";
import { GridReader } from "./grid-reader.js";
import { isContent } from "./header.js";
import type { TableBuilder } from "./table-builder.js";
import type { Cell } from "./types.js";

/** Reads one sheet of an xlsx file into `table`. */
export async function readSheet(file: Blob, table: TableBuilder, wanted?: string | number): Promise<void> {
  const sheets = await readWorkbook(file).catch((error: Error) =>
    invalidData(`The file is a zip archive, but no xlsx workbook that can be read (${error.message}).`),
  );
  const names = sheets.map(({ sheet }) => sheet);
  const sizes = sheets.map(({ data }) => (data as Cell[][]).filter(isContent).length);
  const choice = wanted ?? sizes.indexOf(Math.max(...sizes)) + 1;
  const index = typeof choice === "number" ? choice - 1 : names.indexOf(choice);
  const list = names.map(show).join(", ");
  if (!sheets[index]) invalidOption(`sheet is ${show(choice)}, but the workbook's sheets are ${list}.`);
  if (wanted === undefined && sizes.filter(Boolean).length > 1) {
    table.warnings.push(
      `Of the sheets ${list}, ${show(names[index])} was read. The option sheet picks another.`,
    );
  }
  const grid = new GridReader(table);
  grid.add(sheets[index].data as Cell[][]);
  grid.end();
}
