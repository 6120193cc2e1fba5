// Seeded data sets. Each has x over a range of about 10, so that one bandwidth suits them all.
import { createRandom } from "../../web/support/random.js";

const truth = (t) => Math.sin(t) + 0.1 * t + Math.exp(-4 * (t - 6) ** 2);

/** A design with a y for each family, a y with outliers, and weights of both types. */
function design(seed, n, place, { offset = 0, correlation = 0 } = {}) {
  const random = createRandom(seed);
  const t = Array.from({ length: n }, (_, row) => place(random, row / Math.max(n - 1, 1)));
  let noise = 0;
  const y = t.map((value) => {
    noise = correlation * noise + (0.15 + 0.02 * value) * random.normal();
    return truth(value) + noise;
  });
  return {
    x: t.map((value) => value + offset),
    y,
    outlying: y.map((value, row) => (row % 17 === 3 ? value + 6 : value)),
    binomial: y.map((value) => Number(value + random.normal() > 0.5)),
    poisson: y.map((value) => Math.floor(2 * Math.exp(value) * random.uniform(0.5, 1.5))),
    relative: t.map((_, row) => (row % 23 === 7 ? 0 : random.uniform(0.2, 3))),
    frequency: t.map(() => random.integer(1, 4)),
  };
}

const even = (_, share) => 10 * share;
const uniform = (random) => random.uniform(0, 10);

function withMissing(data) {
  const blank = (values, period, missing) =>
    values.map((value, row) => (row % period === 5 ? missing : value));
  return {
    ...data,
    x: blank(data.x, 19, null),
    y: blank(data.y, 13, NaN),
    relative: blank(data.relative, 29, NaN),
  };
}

const DAY = 86_400_000;
const daily = design(10, 150, even);

export const designs = {
  even: design(1, 120, even),
  random: design(2, 200, uniform),
  tied: design(3, 240, (random) => random.integer(0, 25) * 0.4),
  gaps: design(4, 150, (random) => random.pick([0, 2, 8]) + random.uniform(0, 1.8)),
  skewed: design(5, 200, (random) => 10 * random.uniform() ** 3),
  far: design(6, 150, uniform, { offset: 1e6 }),
  few: design(7, 9, uniform),
  missing: withMissing(design(8, 160, uniform)),
  serial: design(9, 300, even, { correlation: 0.7 }),
  dates: { ...daily, x: daily.x.map((_, row) => new Date(Date.UTC(2020, 0, 1) + row * DAY)) },
  one: design(11, 1, uniform),
  three: design(12, 3, uniform),
};

export const USUAL_DESIGNS = ["even", "random", "tied", "gaps", "skewed", "far", "few", "missing", "serial"];

const LARGE = {
  large: () => design(13, 72_000, uniform),
  "large-even": () => design(14, 70_000, even, { correlation: 0.5 }),
  "large-tied": () => design(15, 70_000, (random) => random.integer(0, 500) / 50),
  medium: () => design(16, 6000, uniform),
};

/**
 * `[x, y, options]` for a call. y suits the options, and `weights: "relative"` or `"frequency"` stands for
 * the design's weights of that type.
 */
export function argumentsFor(name, { weights, ...options } = {}) {
  const data = (designs[name] ??= LARGE[name]());
  const y = data[options.family] ?? (options.robust ? data.outlying : data.y);
  return [data.x, y, { ...options, ...(weights && { weights: data[weights], weightType: weights }) }];
}

/** Rows of several predictors: three numbers, a date, an ordered number and a category. */
export function table(n, seed = 20) {
  const random = createRandom(seed);
  return Array.from({ length: n }, (_, row) => {
    const [a, b, c] = [random.uniform(0, 4), random.normal(), Math.exp(random.normal())];
    const [grade, region] = [random.integer(1, 4), random.pick(["north", "south", "west"])];
    const y = Math.sin(2 * a) + 0.4 * b * b + 0.2 * grade + (region === "south") + 0.3 * random.normal();
    return {
      ...{ a, b, c, grade, region },
      date: new Date(Date.UTC(2020, 0, 1 + random.integer(0, 300))),
      y: row === 11 ? NaN : y,
      binomial: Number(y + random.normal() > 1),
      poisson: Math.floor(Math.exp(y / 2) * random.uniform(1, 3)),
      weight: random.integer(1, 4),
    };
  });
}
