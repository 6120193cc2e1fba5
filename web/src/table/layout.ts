import { range } from "d3-array";
import { commonType, count, isFilled, isValue, kindOf, mode, textOf, withoutFlag } from "./cells.js";
import { parseSpelledNumber } from "./numbers.js";
import { extent, isContent, isProse, isUnits } from "./records.js";
import { isMonotonic } from "./spacing.js";
import type { Cell } from "./types.js";

export interface Location {
  /** The indices of the records of names, from the top. */
  namesAt: number[];
  /** The index of the first record that could be data. */
  dataAt: number;
  /** If that record could also be names, what was made of it. */
  doubt?: string;
}

const YEAR = /^(?:1[5-9]|2[01])\d\d$/;

/** The first rows of a table, judged by what stands below them. */
export class Layout {
  readonly width: number;
  /** The positions of the columns of numbers and dates. */
  private readonly valuePositions: number[];
  readonly hasLabels: boolean;
  private readonly leastFilled: number;

  constructor(private readonly records: Cell[][]) {
    const content = records.filter(isContent);
    const body = content.slice(content.length >> 1).slice(-30);
    this.width = Math.max(...body.map(extent));
    this.valuePositions = range(this.width).filter((j) => {
      const cells = body.map((record) => record[j]);
      return cells.some(isValue) && commonType(cells) !== "text";
    });
    this.hasLabels = !this.valuePositions.includes(0) && body.some(([first]) => kindOf(first) === "text");
    this.leastFilled = Math.min(2, mode(body.map((record) => count(record, isFilled))));
  }

  /** Names are words that stand above numbers or dates. */
  locate(): Location {
    let namesAt: number[] = [];
    for (const [at, record] of this.records.entries()) {
      if (!isContent(record) || !this.isBroad(record)) continue;
      if (this.valuePositions.length === 0) return { namesAt: [at], dataAt: at };
      if (this.isData(record)) return this.locateAtValues(at, namesAt);
      const above = namesAt.at(-1);
      if (above === undefined || this.isTitleOf(above, at)) namesAt = [at];
      else if (this.continues(above, at)) namesAt.push(at);
    }
    return { namesAt, dataAt: 0 };
  }

  /** The first row of values is data, unless it is a row of years or doses, or of facts about the file. */
  private locateAtValues(at: number, namesAt: number[]): Location {
    const above = namesAt.at(-1) ?? -1;
    const upper = this.records[above] ?? [];
    const isSpanned = this.hasSpans(above, at);
    const isHeaded = !isSpanned && this.words(upper) > 0 && extent(upper) >= this.width;
    const mayBeTitle = isProse(upper) || !isContent(this.records[at - 1] ?? []);
    const { areNames, doubt } = isHeaded && !mayBeTitle ? { areNames: false } : this.judgeValues(at);
    if (areNames && !(isHeaded && doubt)) {
      return { namesAt: isSpanned ? [...namesAt, at] : [at], dataAt: at, doubt };
    }
    const below = this.namesAll(upper) ? -1 : this.namesAfterFacts(at);
    if (below >= 0) return { namesAt: [below], dataAt: at };
    return { namesAt, dataAt: at, doubt: above < 0 ? doubt : undefined };
  }

  isData(record: Cell[]): boolean {
    return this.words(record) === 0 && this.valueCells(record).some(isValue);
  }

  private valueCells(record: Cell[]): Cell[] {
    return this.valuePositions.map((j) => record[j]);
  }

  private words(record: Cell[]): number {
    return count(this.valueCells(record), (cell) => kindOf(cell) === "text");
  }

  private namesAll(record: Cell[]): boolean {
    return this.words(record) === this.valuePositions.length && extent(record) >= this.width;
  }

  private isBroad(record: Cell[]): boolean {
    return (
      count(record, isFilled) >= this.leastFilled || (extent(record) > 1 && extent(record) >= this.width)
    );
  }

  /** "<5", and an "ND" that comes again in other rows, stand in for values. */
  private couldBeNames(at: number): boolean {
    const record = this.records[at];
    const others = this.records
      .slice(at + 1)
      .filter((other) => other[0] !== record[0] && this.valueCells(other).some(isValue));
    const isMark = (j: number): boolean =>
      /^[<>≤≥~]\s*[\d.]/.test(textOf(record[j])) || others.some((other) => other[j] === record[j]);
    const isName = (j: number): boolean => kindOf(record[j]) === "text" && !isMark(j);
    return !isUnits(record) && this.valuePositions.some(isName);
  }

  /** Whether a heading of the upper record spans columns that the lower one names, as "Party" does "Con, Lab". */
  private hasSpans(above: number, at: number): boolean {
    const [upper, lower] = [this.records[above], this.records[at]];
    const isSpanned = (j: number): boolean =>
      j > 0 && isFilled(lower[j]) && (!isFilled(upper[j]) || upper[j] === upper[j - 1]);
    return above >= 0 && above === at - 1 && !isProse(upper) && this.valuePositions.some(isSpanned);
  }

  /** Whether the lower record is a second row of names. A heading merged over both rows stands in each. */
  private continues(above: number, at: number): boolean {
    const [upper, lower] = [this.records[above], this.records[at]];
    const repeatsHeading = this.valuePositions.some((j) => isFilled(lower[j]) && lower[j] === upper[j]);
    const isNames = repeatsHeading || (this.couldBeNames(at) && !this.valueCells(lower).some(isValue));
    return isNames && this.hasSpans(above, at);
  }

  /** The lower of two rows of words takes the place of the upper only if it cannot be a row of data. */
  private isTitleOf(above: number, at: number): boolean {
    const [upper, lower] = [this.records[above], this.records[at]];
    if (this.words(lower) < this.words(upper) || !this.couldBeNames(at)) return false;
    const isNarrower = upper.length < extent(lower);
    if (isNarrower || (isProse(upper) && !isProse(lower)) || !isContent(this.records[at - 1])) return true;
    // A row of data has a value in its first column, if the others do.
    const isDistinct = new Set(lower).size === lower.length;
    return (
      !this.hasLabels &&
      this.words(lower) > 1 &&
      this.namesAll(lower) &&
      isDistinct &&
      !this.hasSpans(above, at)
    );
  }

  /** A block of "Exported, 2024-01-31" and the like ends in a gap, and the names follow that. */
  private namesAfterFacts(at: number): number {
    const { records } = this;
    const isNames = (record: Cell[], i: number): boolean =>
      i > at &&
      i + 1 < records.length &&
      !records[i - 1].some(isFilled) &&
      this.isBroad(record) &&
      this.words(record) === this.valuePositions.length;
    return records.slice(0, 20).findIndex(isNames);
  }

  /** Years, dates or doses name columns where they run one way, and are unlike the cells below them. */
  private judgeValues(at: number): { areNames: boolean; doubt?: string } {
    const record = this.records[at];
    const below = this.records.slice(at + 1, at + 31).filter(isContent);
    const positions = this.valuePositions.filter((j) => isFilled(record[j]));
    const cellsOf = (row: Cell[]): Cell[] => positions.map((j) => row[j]);
    const columnOf = (j: number): Cell[] => below.map((row) => row[j]);
    const oddCount = count(positions, (j) => isUnlike(record[j], columnOf(j)));
    const isOdd = oddCount > positions.length / 2;
    if (cellsOf(record).every((cell) => kindOf(cell) === "date")) return { areNames: isOdd };

    const numbers = cellsOf(record).map(numberOf);
    const isAxis = isMonotonic(numbers);
    const hasCorner = !isValue(record[0]);
    const holdsYears = (row: Cell[]): boolean => cellsOf(row).every((cell) => YEAR.test(`${numberOf(cell)}`));
    const areSeveral = positions.length > 1;
    if (
      holdsYears(record) &&
      !below.some(holdsYears) &&
      (areSeveral ? hasCorner || isAxis : hasCorner && isOdd)
    ) {
      return { areNames: true };
    }
    if (hasCorner ? !isAxis && !isOdd : !(isAxis && isOdd && areSeveral)) return { areNames: false };

    const axisCount = count(below, (row) => isMonotonic(cellsOf(row).map(numberOf)));
    const isOnlyAxis = positions.length > 2 && below.length > 2 && axisCount <= below.length / 2;
    const isCornerBlank = areSeveral && !isFilled(record[0]) && below.every(([first]) => isFilled(first));
    const isAllOdd = oddCount === positions.length && oddCount > 2;
    const areNames = isAxis && (hasCorner ? isOdd || isOnlyAxis || isCornerBlank : isAllOdd);
    const doubt = areNames
      ? "holds numbers, but was read as the columns' names. If it is data, set the option header to false."
      : "was read as data. If it holds the columns' names, set the option header to true.";
    return { areNames, doubt };
  }
}

function numberOf(cell: Cell): number {
  const text = withoutFlag(textOf(cell));
  const number = parseSpelledNumber(text, ".");
  return Number.isNaN(number) ? parseSpelledNumber(text, ",") : number;
}

/** Whether a value is of another type than those below it, or whole above fractions, or far outside them. */
function isUnlike(cell: Cell, below: Cell[]): boolean {
  const values = below.filter(isValue);
  if (values.length > 0 && kindOf(cell) !== commonType(values)) return true;
  const [number, numbers] = [numberOf(cell), values.map(numberOf)];
  const [least, greatest] = [Math.min(...numbers), Math.max(...numbers)];
  const isWhole = (value: Cell): boolean => /^-?\d+$/.test(textOf(value));
  const isFar = Math.max(least - number, number - greatest) > greatest - least;
  return values.length > 2 && (isFar || (isWhole(cell) && count(values, isWhole) < values.length / 4));
}
