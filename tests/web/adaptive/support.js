import { column, evenGrid, mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

export const wave = (x) => Math.sin(2 * Math.PI * x);

/** n rows of `curve` plus normal noise, on random x in [0, 1] unless `x` is given. */
export function noisy(curve, { n = 300, sd = 0.3, seed = 1, x } = {}) {
  const random = createRandom(seed);
  x ??= column(n, () => random.uniform());
  return { x, y: x.map((value) => curve(value) + sd * random.normal()) };
}

/** `curve` plus AR(1) noise at evenly spaced times, with `perTime` rows each that add noise of `ownSd`. */
export function series(curve, { times = 400, sd = 0.3, rho = 0.7, perTime = 1, ownSd = 0, seed = 1 } = {}) {
  const random = createRandom(seed);
  const [x, y] = [[], []];
  let effect = random.normal();
  for (const time of evenGrid(0, 1, times)) {
    effect = rho * effect + Math.sqrt(1 - rho * rho) * random.normal();
    for (let row = 0; row < perTime; row++) {
      x.push(time);
      y.push(curve(time) + sd * effect + ownSd * random.normal());
    }
  }
  return { x, y };
}

export const rootMeanSquareError = ({ x, y }, truth) =>
  Math.sqrt(mean(y.map((value, i) => (value - truth(x[i])) ** 2)));

export const coverage = ({ x, lower, upper }, truth) =>
  mean(x.map((value, i) => Number(lower[i] <= truth(value) && truth(value) <= upper[i])));

export const widths = ({ lower, upper }) => upper.map((limit, i) => limit - lower[i]);

/** The mean of `measure(seed)` over `count` seeds. */
export const overSeeds = (count, measure) => mean(column(count, (index) => measure(index + 1)));
