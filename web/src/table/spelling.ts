import { invalidData, show } from "../errors.js";
import { type DateContext, dateParser } from "./dates.js";
import { type DecimalMark, parseSpelledNumber } from "./numbers.js";
import { isEven } from "./spacing.js";

/** Numbers and dates each have two conventions, and some text can be read by both. */
export interface Spelling {
  option: "decimal" | "dateOrder";
  conventions: readonly [string, string];
  parser(convention: string, context: DateContext): (text: string) => number;
  describe(value: number): string;
}

export const SPELLINGS: Record<"number" | "date", Spelling> = {
  number: {
    option: "decimal",
    conventions: [".", ","],
    parser: (mark: DecimalMark) => (text) => parseSpelledNumber(text, mark),
    describe: String,
  },
  date: {
    option: "dateOrder",
    conventions: ["day-first", "month-first"],
    parser: dateParser,
    describe: (time) => new Date(time).toUTCString().slice(5, 16),
  },
};

/** Gathers what a column's cells tell of its convention. */
export class Evidence {
  /** For each convention, the number of cells that it alone can read. */
  readonly votes = [0, 0];
  /** The first cell that the two read differently. */
  doubt?: { text: string; row: number };
  private readonly parsers: ((text: string) => number)[];

  constructor(
    private readonly spelling: Spelling,
    context: DateContext,
  ) {
    this.parsers = spelling.conventions.map((convention) => spelling.parser(convention, context));
  }

  /** The cell's value, or undefined if that depends on the convention. */
  weigh(text: string, row: number): number | undefined {
    const first = this.parsers[0](text);
    const second = this.parsers[1](text);
    if (Object.is(first, second)) return first;
    if (Number.isNaN(second)) this.votes[0]++;
    else if (Number.isNaN(first)) this.votes[1]++;
    else this.doubt ??= { text, row };
    return undefined;
  }

  /** The convention that clearly leads, if one does. */
  verdict(): string | undefined {
    const [first, second] = this.votes;
    if (first > 2 * second || !(this.doubt || second > first)) return this.spelling.conventions[0];
    return second > 2 * first || !this.doubt ? this.spelling.conventions[1] : undefined;
  }

  /** The one order by which these dates are evenly spaced, as 1/1/2011, 2/1/2011 and so on are over two years. */
  evenOrder(texts: string[]): string | undefined {
    const even = this.spelling.conventions.filter((_, i) => isEven(texts.map(this.parsers[i])));
    return even.length === 1 ? even[0] : undefined;
  }

  refuse(column: string): never {
    const { option, conventions, describe } = this.spelling;
    const { text = "", row } = this.doubt ?? {};
    const [first, second] = this.parsers.map((parse) => describe(parse(text)));
    return invalidData(
      `${show(text)} in row ${row} of column ${show(column)} could be ${first} or ${second}, and the file ` +
        `does not settle which. Set the option ${option} to ${conventions.map(show).join(" or ")}.`,
    );
  }
}
