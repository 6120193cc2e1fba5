import { type CellObject, read, SSF, utils, type WorkBook, type WorkSheet } from "@e965/xlsx";
import { strFromU8, strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { invalidData, invalidOption, KernregError, show } from "../errors.js";
import { DAY } from "./dates.js";
import { GridReader } from "./grid-reader.js";
import { isContent } from "./records.js";
import { checkSize } from "./options.js";
import type { TableBuilder } from "./table-builder.js";
import type { Cell } from "./types.js";

/** The built-in formats of East Asian dates, which a workbook names by number alone. */
const ASIAN_DATE_FORMAT = /(<(?:\w+:)?xf [^>]*numFmtId=")(?:2[7-9]|3[01456]|5[0-8])"/g;
const ISO_DATE_TYPE = / t="d"(?=[^<>]*>)/g;

interface Grid {
  records: Cell[][];
  warnings: string[];
}

/** The library knows no East Asian date format, and puts an ISO date before 1900 a day early. */
function mend(part: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const xml = strFromU8(part);
  const mended = xml.includes("cellXfs>")
    ? xml.replace(ASIAN_DATE_FORMAT, (_, start) => `${start}14"`)
    : xml.replace(ISO_DATE_TYPE, ' t="str"');
  return mended === xml ? part : strToU8(mended);
}

/** The workbook with its XML parts alone, uncompressed. Left to itself the library would unpack any size. */
function unpack(bytes: Uint8Array): Uint8Array {
  const isXml = ({ name }: UnzipFileInfo): boolean => /\.(?:xml|rels)$/i.test(name);
  let size = 0;
  // The sizes are added up before any part is unpacked.
  unzipSync(bytes, {
    filter(part) {
      if (isXml(part)) checkSize("workbook, unpacked,", (size += part.originalSize));
      return false;
    },
  });
  const parts = unzipSync(bytes, { filter: isXml });
  if (!Object.keys(parts).some((name) => name.startsWith("xl/"))) {
    invalidData("The file is a zip archive, but no xlsx workbook. Unpack it, or save it as xlsx or CSV.");
  }
  for (const name in parts) parts[name] = mend(parts[name]);
  return zipSync(parts, { level: 0 });
}

function open(bytes: Uint8Array): WorkBook {
  try {
    return read(unpack(bytes), {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      sheetStubs: true,
    });
  } catch (error) {
    if (error instanceof KernregError) throw error;
    return invalidData(`The file is a zip archive, but no xlsx workbook that can be read (${error}).`);
  }
}

/** A workbook holds dates and times as numbers of days, and only their format tells them from other numbers. */
function kindOfFormat(format: string): "number" | "date" | "time" | "duration" {
  if (!SSF.is_date(format)) return "number";
  const codes = format.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]/gi, "");
  if (codes.includes("[")) return "duration";
  return /[hs]/i.test(codes) && !/[yd]/i.test(codes) ? "time" : "date";
}

function dateOf(days: number, is1904: boolean): Date {
  // Excel's calendar has a 29 February 1900.
  const daysTo1970 = is1904 ? 24_107 : days >= 0 && days < 60 ? 25_568 : 25_569;
  return new Date(Math.round((days - daysTo1970) * DAY));
}

/** As text, so that a time is read as it would be from CSV. */
function clockOf(days: number): string {
  const time = Math.round(Math.abs(days) * DAY);
  const minutesOn = new Date(time).toJSON()?.slice(13, 23).replace(".000", "");
  return `${days < 0 ? "-" : ""}${Math.floor(time / 3_600_000)}${minutesOn}`;
}

function cellReader(is1904: boolean): (cell: CellObject) => Cell {
  const kinds = new Map<string, string>();
  return ({ v: value, z = "" }) => {
    if (typeof value !== "number") return value;
    const format = String(z);
    if (!kinds.has(format)) kinds.set(format, kindOfFormat(format));
    const kind = kinds.get(format);
    if (kind === "number") return value;
    // A format may show no more than the time of what is a whole date.
    return kind === "duration" || (kind === "time" && value < 366) ? clockOf(value) : dateOf(value, is1904);
  };
}

function gridOf(sheet: WorkSheet | undefined, readCell: (cell: CellObject) => Cell): Grid {
  const places = new Map<string, { first: string; count: number }>();
  const note = (remark: string, r: number, c: number): null => {
    const place = places.get(remark) ?? { first: utils.encode_cell({ r, c }), count: 0 };
    places.set(remark, { ...place, count: place.count + 1 });
    return null;
  };
  // A chart sheet holds the data of its chart, which are another sheet's.
  const rows: (CellObject[] | undefined)[] = (sheet?.["!type"] !== "chart" && sheet?.["!data"]) || [];
  const records = Array.from(rows, (row = [], r) =>
    Array.from(row, (cell: CellObject | undefined, c) => {
      if (cell?.t === "e") return note("Cells that hold an error were read as missing", r, c);
      if (cell && cell.t !== "z" && cell.v !== undefined) return readCell(cell);
      if (cell?.f === undefined) return null;
      return note(
        "Formulas with no stored value were read as missing (save the workbook in a spreadsheet)",
        r,
        c,
      );
    }),
  );
  for (const { s: start, e: end } of sheet?.["!merges"] ?? []) {
    const value = records[start.r]?.[start.c] ?? null;
    // Text that spans columns is a title or a heading.
    if (value === null || (start.r === end.r && typeof value === "string")) continue;
    for (const record of records.slice(start.r, end.r + 1)) record[start.c] = value;
    note("Merged cells gave their value to each of their rows, in their first column", start.r, start.c);
  }
  const warnings = Array.from(
    places,
    ([remark, { first, count }]) => `${remark}: ${first}${count > 1 ? ` and ${count - 1} more` : ""}.`,
  );
  return { records, warnings };
}

/** Reads one sheet of an xlsx file into `table`. */
export async function readSheet(file: Blob, table: TableBuilder, wanted?: string | number): Promise<void> {
  const { SheetNames: names, Sheets, Workbook } = open(new Uint8Array(await file.arrayBuffer()));
  const readCell = cellReader(Boolean(Workbook?.WBProps?.date1904));
  const grids = names.map((name) => gridOf(Sheets[name], readCell));
  const sizes = grids.map(({ records }, i) =>
    Workbook?.Sheets?.[i]?.Hidden ? 0 : records.filter(isContent).length,
  );
  const choice = wanted ?? sizes.indexOf(Math.max(...sizes)) + 1;
  const index = typeof choice === "number" ? choice - 1 : names.indexOf(choice);
  const list = names.map(show).join(", ");
  if (!grids[index])
    invalidOption(`sheet is ${show(choice)}, but the workbook's sheets are ${list}.`, "sheet");
  if (wanted === undefined && grids.filter(({ records }) => records.some(isContent)).length > 1) {
    table.warnings.push(
      `Of the sheets ${list}, ${show(names[index])} was read. The option sheet picks another.`,
    );
  }
  table.warnings.push(...grids[index].warnings);
  const grid = new GridReader(table);
  grid.add(grids[index].records);
  grid.end();
}
