import { column, largestDifference, standardDeviation } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

export const NAMES = ["a", "b", "c", "d", "e", "f"];

const designs = {
  uniform: (random) => random.uniform(),
  normal: (random) => 0.5 + 0.12 * random.normal(),
  skewed: (random) => 0.1 * Math.exp(0.7 * random.normal()),
  clustered: (random) => random.pick([0.2, 0.3, 0.8]) + 0.02 * random.normal(),
  tied: (random) => random.integer(0, 16) / 16,
};
export const DESIGNS = Object.keys(designs);

/** Columns a, b, … that lie mostly within [0, 1]. */
export function makePoints(n, dimension, { design = "uniform", seed = 2 } = {}) {
  const random = createRandom(seed);
  return Object.fromEntries(
    NAMES.slice(0, dimension).map((name) => [name, column(n, () => designs[design](random))]),
  );
}

/** The true surface at each point. Only a and b matter. */
export function truth({ a, b }) {
  return column(a.length, (row) => Math.sin(6 * a[row]) * Math.cos(4 * (b?.[row] ?? 0)) + a[row]);
}

export function makeSurface(n, dimension, { design = "uniform", seed = 1, noise = 0.3 } = {}) {
  const X = makePoints(n, dimension, { design, seed });
  const random = createRandom(seed + 1000);
  return { X, y: truth(X).map((value) => value + noise * random.normal()) };
}

export function mapColumns(X, change) {
  return Object.fromEntries(Object.entries(X).map(([name, values]) => [name, change(values, name)]));
}

/** One bandwidth for every column. */
export const everywhere = (X, h) => mapColumns(X, () => h);

/** A grid's locations as named columns. */
export function gridPoints({ x, y, width, columns, at, values }) {
  return {
    ...mapColumns(at, (held) => Array(values.length).fill(held)),
    [columns[0]]: values.map((_, index) => x[index % width]),
    [columns[1]]: values.map((_, index) => y[Math.floor(index / width)]),
  };
}

/** The largest difference in units of sd(y). */
export const errorInSd = (actual, expected, y) => largestDifference(actual, expected) / standardDeviation(y);

export function rootMeanSquare(actual, expected) {
  return Math.sqrt(actual.reduce((sum, value, row) => sum + (value - expected[row]) ** 2, 0) / actual.length);
}

/** The code and message of what a call throws. */
export function failure(call) {
  try {
    call();
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
  return "no error";
}
