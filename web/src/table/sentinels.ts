// Many agencies write -99.99 or 9999 where a value is missing.

/** Nines, and the fill values of 16-bit and netCDF data. */
const CODE = /^-?(?:9+(?:\.9+)?|0\.99+|3276[78]|10{20}|1e\+[23]\d|9\.969\d*e\+36)$/;
const CODE_DAYS = ["0001-01-01", "1899-12-30", "1900-01-01", "9999-12-31"].map((day) => Date.parse(day));

interface Spread {
  least: number;
  greatest: number;
  count: number;
}

/** Of the values that lie strictly between two bounds. */
function spreadOf(values: Float64Array, low: number, high: number): Spread {
  let [least, greatest, count] = [Infinity, -Infinity, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value > low && value < high)) continue;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    count++;
  }
  return { least, greatest, count };
}

function repeatsOf(code: number, values: Float64Array): number {
  let repeats = 0;
  for (let i = values.indexOf(code); i >= 0; i = values.indexOf(code, i + 1)) repeats++;
  return repeats;
}

/** Whether `code` lies too far from the other values to be one of them. The more nines, the less it takes. */
function standsApart(code: number, repeats: number, { least, greatest, count }: Spread): boolean {
  if (count === 0) return code <= -999 && code > -1e6;
  const isBlatant = code <= -99 || code >= 9999;
  const isLikely = isBlatant || repeats > 2;
  if (count < (isLikely ? 2 : 8)) return false;
  const isOnlyNegative = code < 0 && least >= 0 && count >= 8;
  if (isOnlyNegative && isLikely) return true;
  // Long tails lie to the right, so a positive code has to lie further out.
  const leastGap = Math.max((code < 0 ? 0.75 : 3) * (greatest - least), Math.abs(code) / 2);
  return Math.abs(code) >= 99 && Math.max(least - code, code - greatest) > leastGap;
}

/** The values of a column that are codes for a missing one. */
function findSentinels(values: Float64Array, type: "number" | "date"): number[] {
  const isCode = (value: number): boolean =>
    type === "date" ? CODE_DAYS.includes(value) : CODE.test(`${value}`);
  // A column may have several codes, such as -9999 and -999, so they are peeled off from the outside.
  const codes = new Set<number>();
  let [low, high] = [-Infinity, Infinity];
  let others = spreadOf(values, low, high);
  while (isCode(others.least) || isCode(others.greatest)) {
    if (isCode(others.least)) codes.add((low = others.least));
    if (isCode(others.greatest)) codes.add((high = others.greatest));
    others = spreadOf(values, low, high);
  }
  return [...codes].filter((code) => standsApart(code, repeatsOf(code, values), others));
}

/** Clears a column of its codes. One that a chunk has shown to be a code stays one. */
export class Sentinels {
  private readonly found = new Set<number>();

  /** `given` are the codes that the user has named, in place of a search. */
  constructor(private readonly given?: readonly number[]) {}

  /** Turns the codes into NaN, and gives a remark on each that the user did not name. */
  clear(values: Float64Array, type: "number" | "date"): string[] {
    const codes = this.given ? (type === "number" ? this.given : []) : findSentinels(values, type);
    for (const code of codes) this.found.add(code);
    return [...this.found].flatMap((code) => {
      const repeats = repeatsOf(code, values);
      for (let i = 0; i < values.length; i++) if (values[i] === code) values[i] = NaN;
      if (repeats === 0 || this.given) return [];
      const text = type === "date" ? new Date(code).toJSON().slice(0, 10) : code;
      const cells = repeats === 1 ? "1 cell" : `${repeats} cells`;
      return `has ${text} in ${cells}, far from its other values: read as missing. To keep it, set the option missing to [].`;
    });
  }
}
