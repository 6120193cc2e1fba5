// What the order and spacing of a column's dates say about how they are to be read.
import { extent, max, min, pairs, sort } from "d3-array";
import { DAY } from "./dates.js";

/** Fewer dates than this fall into a pattern by chance. */
const FEWEST_DAYS = 6;

function stepsOf(times: number[]): number[] {
  return pairs(times, (earlier, later) => later - earlier);
}

/** Whether the days are evenly spaced, but for weekends and the odd one missing. */
export function isEven(times: number[], fewest = FEWEST_DAYS): boolean {
  const days = sort(new Set(times.filter(Number.isFinite).map((time) => Math.floor(time / DAY))));
  const steps = stepsOf(days);
  return days.length >= fewest && (max(steps) ?? 0) <= 4.5 * (min(steps) ?? 0);
}

/** Whether the numbers rise all the way, or fall all the way. */
export function isMonotonic(numbers: number[]): boolean {
  const steps = stepsOf(numbers);
  return steps.every((step) => step > 0) || steps.every((step) => step < 0);
}

export function spanOf(times: number[]): number {
  const [first = 0, last = 0] = extent(times);
  return last - first;
}

/**
 * Years of two digits run unbroken, so "55" to "75" begin in 1955. Moves the `times` that this puts in the
 * last century, and gives their span of years if any lay far enough ahead to be in doubt.
 */
export function settleCentury(times: Float64Array): [number, number] | undefined {
  const FAR_AHEAD = 2040;
  const farAhead = Date.UTC(FAR_AHEAD, 0);
  if (!times.some((time) => time >= farAhead)) return undefined;
  const yearsOf = (): number[] =>
    sort(new Set(times.map((time) => new Date(time).getUTCFullYear()).filter(Number.isFinite)));
  const years = yearsOf();
  const gaps = stepsOf([(years.at(-1) as number) - 100, ...years]);
  const opening = years[gaps.indexOf(Math.max(...gaps))];
  if (opening >= FAR_AHEAD - 10) {
    for (const [i, time] of times.entries()) {
      const date = new Date(time);
      if (date.getUTCFullYear() >= opening) times[i] = date.setUTCFullYear(date.getUTCFullYear() - 100);
    }
  }
  return extent(yearsOf()) as [number, number];
}
