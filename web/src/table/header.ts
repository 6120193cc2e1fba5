import { commonType, count, isFilled, isValue, kindOf, mode, textOf } from "./cells.js";
import type { Cell } from "./types.js";

export interface Header {
  names: string[];
  /** The index of the first record below it. */
  bodyStart: number;
}

/** "#N/A", "#1" and "#" begin rows of data too, so a comment has a space or stands alone. */
export function isComment(record: Cell[]): boolean {
  const [first] = record;
  if (typeof first !== "string" || (first[0] !== "#" && first[0] !== "/")) return false;
  const isErrorValue = /^#(?:N\/A|[A-Z/0]+[!?])\s*$/.test(first);
  return (
    /^(?:#+|\/\/)\s+\S/.test(first) || (record.length === 1 && /^(?:#|\/\/)/.test(first) && !isErrorValue)
  );
}

export function isContent(record: Cell[]): boolean {
  return record.some(isFilled) && !isComment(record);
}

/** The number of cells up to the last that is filled. */
export function extent(record: Cell[]): number {
  return record.findLastIndex(isFilled) + 1;
}

const UNIT =
  /^(?:[[(].*[\])]|[-–%\p{Sc}]|°.?|[kcmµn]?[gmslVAWJN]|\w{1,3}\/\w{1,3}[²³]?|h|min|sec|K|[hk]?Pa|k?Hz|ppm|deg|USD|EUR|UTC)$/u;

/** Such as "s, m/s, [°C]" below the names. */
function isUnits(record: Cell[]): boolean {
  return record.every((cell) => !isFilled(cell) || (UNIT.test(textOf(cell)) && !isValue(cell)));
}

/** Units stand above values. An "A" or an "m" above a label is a label too. */
function isUnitsAbove(record: Cell[], below: Cell[]): boolean {
  const isLabel = (cell: Cell, j: number): boolean => /^\w+$/.test(textOf(cell)) && !isValue(below[j]);
  return isUnits(record) && below.some(isValue) && !record.some(isLabel);
}

function isRunOfYears(cells: Cell[]): boolean {
  const years = cells.map((cell) => Number(textOf(cell)));
  const isNext = (year: number, i: number): boolean => i === 0 || year > years[i - 1];
  return years.length > 1 && years.every((year, i) => /^(?:19|20)\d\d$/.test(`${year}`) && isNext(year, i));
}

/** Names are words that stand above numbers or dates. Gives their record's index, or -1, and the first of data. */
function locate(records: Cell[][]): { namesAt: number; dataAt: number } {
  const content = records.filter(isContent);
  const body = content.slice(content.length >> 1).slice(-30);
  const positions = Array.from({ length: Math.max(...body.map(extent)) }, (_, j) => j);
  const valuePositions = positions.filter((j) => {
    const cells = body.map((record) => record[j]);
    return cells.some(isValue) && commonType(cells) !== "text";
  });
  const leastFilled = Math.min(2, mode(body.map((record) => count(record, isFilled))));
  const valueCells = (record: Cell[]): Cell[] => valuePositions.map((j) => record[j]);
  const words = (record: Cell[]): number => count(valueCells(record), (cell) => kindOf(cell) === "text");
  const isData = (record: Cell[]): boolean => words(record) === 0 && valueCells(record).some(isValue);
  const isBroad = (record: Cell[]): boolean =>
    count(record, isFilled) >= leastFilled || (extent(record) > 1 && extent(record) >= positions.length);

  // The lower of two rows of words wins only if it cannot be a row of data with a stray word in it.
  const replaces = (at: number, above: number): boolean => {
    const [record, rival] = [records[at], records[above]];
    if (isUnits(record) || words(record) < words(rival)) return false;
    const isProse = /^ \S/.test(String(rival[1])) && !/^ /.test(String(record[1]));
    const isTitle = isProse || extent(rival) < extent(record) || !isContent(records[at - 1]);
    const isDistinct = new Set(record).size === record.length;
    return isTitle || words(record) > words(rival) || (words(record) > 1 && isDistinct);
  };

  let namesAt = -1;
  for (const [at, record] of records.entries()) {
    if (!isContent(record) || !isBroad(record)) continue;
    if (valuePositions.length === 0) return { namesAt: at, dataAt: at };
    if (isData(record)) {
      const hasYears = isRunOfYears(valueCells(record)) && !body.some((row) => isRunOfYears(valueCells(row)));
      if (hasYears) return { namesAt: at, dataAt: at };
      // A block of "Exported, 2024-01-31" and the like ends in a gap, and the names follow that.
      const namesFollow = (later: Cell[], i: number): boolean =>
        i > at && !records[i - 1].some(isFilled) && words(later) === valuePositions.length && isBroad(later);
      const below = records.slice(0, 20).findIndex(namesFollow);
      const hasNames =
        namesAt >= 0 &&
        words(records[namesAt]) === valuePositions.length &&
        extent(records[namesAt]) >= positions.length;
      return { namesAt: below >= 0 && below + 1 < records.length && !hasNames ? below : namesAt, dataAt: at };
    }
    if (namesAt < 0 || replaces(at, namesAt)) namesAt = at;
  }
  return { namesAt, dataAt: 0 };
}

/** NumPy and gnuplot write the names as the last comment above the data. */
function commentedNames(above: Cell[][], width: number): string[] {
  const comment = above.findLast(isComment) ?? [];
  const names = comment.map((cell, j) => textOf(cell).replace(j === 0 ? /^(?:#+|\/\/)\s*/ : "", ""));
  return names.length === width && width > 1 ? names : [];
}

/** Finds the names among a file's first records, below any titles. Some record must have content. */
export function findHeader(records: Cell[][], hasHeader: boolean | undefined): Header {
  const first = records.findIndex(isContent);
  const { namesAt, dataAt } =
    hasHeader === undefined ? locate(records) : { namesAt: hasHeader ? first : -1, dataAt: first };
  const isKept = (record: Cell[], at: number): boolean =>
    at >= dataAt || (isContent(record) && record.every((cell) => kindOf(cell) !== "text"));
  const hasUnits = namesAt + 2 < records.length && isUnitsAbove(records[namesAt + 1], records[namesAt + 2]);
  const bodyStart = namesAt < 0 ? records.findIndex(isKept) : namesAt + (hasUnits ? 2 : 1);
  const body = records.slice(bodyStart).filter(isContent);

  if (namesAt < 0) {
    const width = Math.max(...body.map(extent));
    const names = hasHeader === false ? [] : commentedNames(records.slice(0, bodyStart), width);
    return { names: Array.from({ length: width }, (_, j) => names[j] ?? ""), bodyStart };
  }
  const header = records[namesAt];
  const names = header.map((cell) => textOf(cell).replace(/\s+/g, " "));
  // R writes no name for its row labels.
  const labels = new Set(body.map((record) => record[0]));
  const isLabelled = (record: Cell[], i: number): boolean =>
    extent(record) === header.length + 1 && (!isValue(record[0]) || record[0] === `${i + 1}`);
  if (body.length > 1 && labels.size === body.length && body.every(isLabelled)) names.unshift("");
  while (names.at(-1) === "" && body.every((record) => extent(record) < names.length)) names.pop();
  return { names, bodyStart };
}
