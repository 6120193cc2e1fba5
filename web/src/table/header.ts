import { range } from "d3-array";
import { count, isFilled, isValue, kindOf, textOf } from "./cells.js";
import { Layout } from "./layout.js";
import { extent, isComment, isContent, isProse, isUnits } from "./records.js";
import type { Cell } from "./types.js";

export interface Header {
  names: string[];
  /** The index of the first record below it. */
  bodyStart: number;
  /** Whether the first column holds words. */
  hasLabels: boolean;
  /** The indices of the records above it that could have been part of the table. */
  leftOut: number[];
  /** The index of a record that could be names or data, and what was made of it. */
  doubt?: { at: number; remark: string };
}

/** Units stand above values. An "A" or an "m" above a label is a label too. */
function isUnitsAbove(record: Cell[], below: Cell[]): boolean {
  const isLabel = (cell: Cell, j: number): boolean => /^[a-z]+$/i.test(textOf(cell)) && !isValue(below[j]);
  return isUnits(record) && below.some(isValue) && !record.some(isLabel);
}

/** The lowest row's names. A blank one is taken from above, and a repeated one gets the heading that spans it. */
function joinedNames(rows: Cell[][]): string[] {
  const texts = rows.map((row) => Array.from(row, (cell) => textOf(cell).replace(/\s+/g, " ")));
  return texts.reduce((upper, lower) =>
    range(Math.max(upper.length, lower.length)).map((j) => {
      if (!lower[j]) return upper[j] ?? "";
      const heading = upper.slice(0, j + 1).findLast(Boolean);
      return heading && lower.indexOf(lower[j]) !== lower.lastIndexOf(lower[j])
        ? `${heading} ${lower[j]}`
        : lower[j];
    }),
  );
}

/** NumPy and gnuplot write the names as the last comment above the data. */
function commentedNames(above: Cell[][], width: number): string[] {
  const comment = above.findLast(isComment) ?? [];
  const names = comment.map((cell, j) => textOf(cell).replace(j === 0 ? /^(?:#+|\/\/)(?! of )\s*/ : "", ""));
  return names.length === width && width > 1 && !names.some(isValue) ? names : [];
}

/** Finds the names among a file's first records, below any titles. Some record must have content. */
export function findHeader(records: Cell[][], hasHeader: boolean | undefined): Header {
  const first = records.findIndex(isContent);
  const layout = new Layout(records);
  const given = { namesAt: hasHeader ? [first] : [], dataAt: first, doubt: undefined };
  const { namesAt: nameRows, dataAt, doubt } = hasHeader === undefined ? layout.locate() : given;
  const namesAt = nameRows.at(-1) ?? -1;
  const isKept = (record: Cell[], at: number): boolean =>
    at >= dataAt || (isContent(record) && record.every((cell) => kindOf(cell) !== "text"));
  const hasUnits = namesAt + 2 < records.length && isUnitsAbove(records[namesAt + 1], records[namesAt + 2]);
  const bodyStart = namesAt < 0 ? records.findIndex(isKept) : namesAt + (hasUnits ? 2 : 1);
  const body = records.slice(bodyStart).filter(isContent);
  const { hasLabels } = layout;
  const couldBelong = (at: number): boolean => {
    const record = records[at];
    if (isComment(record)) return hasLabels && record.length === layout.width && layout.isData(record);
    const isFull = layout.width > 1 && count(record, isFilled) >= layout.width && !isProse(record);
    return isFull && (hasLabels || record.some(isValue));
  };
  const leftOut = range(nameRows[0] ?? bodyStart).filter(couldBelong);
  const found = { bodyStart, hasLabels, leftOut, doubt: doubt ? { at: dataAt, remark: doubt } : undefined };

  if (namesAt < 0) {
    const width = Math.max(...body.map(extent));
    const names = hasHeader === false ? [] : commentedNames(records.slice(0, bodyStart), width);
    return { names: Array.from({ length: width }, (_, j) => names[j] ?? ""), ...found };
  }
  const header = records[namesAt];
  const names = joinedNames(nameRows.map((at) => records[at]));
  // R writes no name for its row labels.
  const labels = new Set(body.map((record) => record[0]));
  const isLabelled = (record: Cell[], i: number): boolean =>
    extent(record) === header.length + 1 && (!isValue(record[0]) || record[0] === `${i + 1}`);
  if (body.length > 1 && labels.size === body.length && body.every(isLabelled)) names.unshift("");
  while (names.at(-1) === "" && body.every((record) => extent(record) < names.length)) names.pop();
  return { names, ...found };
}
