// Series with a known truth, and the yardsticks that a causal curve is held to.
import { createRandom } from "../support/random.js";

export const DAY = 86_400_000;
export const WEEKDAYS = [0.2, 0.25, 0.15, 0.1, 0, -0.3, -0.4];

/** The first rows, on which every method knows as little as any other, are not scored. */
const WARM_UP = 10;

export const count = (length) => Array.from({ length }, (_, row) => row);

function evenSeries(length, curve, sd) {
  return (seed) => {
    const random = createRandom(seed);
    const truth = count(length).map((row) => curve(row / length));
    return { x: count(length), truth, y: truth.map((value) => value + sd * random.normal()) };
  };
}

/** 400 polls of 500 to 2,500 people, about three days apart. Opinion wanders by `daily` points, and `move` adds to that. */
function polls(daily, move) {
  return (seed) => {
    const random = createRandom(seed);
    const series = { x: [], truth: [], weights: [], y: [] };
    for (let day = 0, share = 35; series.x.length < 400;) {
      const days = -3 * Math.log(random.uniform());
      const people = 500 + 2000 * random.uniform() ** 2;
      share += daily * Math.sqrt(days) * random.normal() + move(random, day, days);
      day += days;
      series.x.push(day);
      series.truth.push(share);
      series.weights.push(people);
      series.y.push(share + (48 / Math.sqrt(people)) * random.normal());
    }
    return series;
  };
}

const waves = (cycles) => (t) => Math.sin(2 * Math.PI * cycles * t);
const steps = (t) => [0, 1, -0.5, 0.5, 2][Math.floor(5 * t)];

export const scenarios = {
  "smooth trends": {
    "one wave": evenSeries(500, waves(1), 0.3),
    "three waves": evenSeries(1000, waves(3), 0.3),
    "a logistic rise": evenSeries(500, (t) => 1 / (1 + Math.exp(6 - 12 * t)), 0.15),
    "a wave as large as its noise": evenSeries(300, waves(1), 1),
  },
  steps: {
    "steps of 10 sd": evenSeries(500, steps, 0.1),
    "steps of 3 sd": evenSeries(500, steps, 0.3),
    "steps of 1 sd": evenSeries(500, steps, 1),
  },
  polls: {
    "polls that swing": polls(0.05, (_, day, days) => 0.05 * Math.cos(day / 100) * days),
    "polls with shocks": polls(0.1, (random) => (random.uniform() < 0.01 ? 4 * random.normal() : 0)),
    "polls of a random walk": polls(0.2, () => 0),
  },
};

function meanOver(truth, score, from = WARM_UP) {
  return (
    truth.reduce((sum, value, row) => sum + (row < from ? 0 : score(value, row)), 0) / (truth.length - from)
  );
}

export const squaredError = (values, truth, from) =>
  meanOver(truth, (value, row) => (values[row] - value) ** 2, from);

export const coverage = ({ lower, upper }, truth, from) =>
  meanOver(truth, (value, row) => Number(lower[row] <= value && value <= upper[row]), from);

/** It heeds the rows' weights and the time between them. */
export function exponentialAverage({ x, y, weights }, memory) {
  let sum = 0;
  let total = 0;
  return y.map((value, row) => {
    const decay = row > 0 ? Math.exp((x[row - 1] - x[row]) / memory) : 0;
    sum = decay * sum + (weights?.[row] ?? 1) * value;
    total = decay * total + (weights?.[row] ?? 1);
    return sum / total;
  });
}

/** The least error of any such average on this very series, which takes knowing its truth. */
export function bestExponentialError(series) {
  const errors = count(50).map((k) => squaredError(exponentialAverage(series, 0.3 * 1.2 ** k), series.truth));
  return Math.min(...errors);
}

/** A fit's error over that best one, and its coverage, on some series of one scenario. */
export function score(scenario, fit, replicates) {
  const sums = { error: 0, best: 0, covered: 0 };
  for (const seed of count(replicates)) {
    const series = scenario(1000 + seed);
    const curve = fit(series);
    sums.error += squaredError(curve.y, series.truth);
    sums.best += bestExponentialError(series);
    sums.covered += coverage(curve, series.truth);
  }
  return { ratio: sums.error / sums.best, coverage: sums.covered / replicates };
}

/** Daily rows with everything at once: ties, gaps, weights of 0, missing values, labels and a weekly cycle. */
export function awkwardRows(length, seed = 1) {
  const random = createRandom(seed);
  let day = 19_000;
  return count(length).map((row) => {
    day += random.pick([0, 1, 1, 1, 1, 1, 1, 2]);
    const house = random.integer(0, row < length / 2 ? 2 : 4);
    const level = 20 + 10 * Math.sin(row / 50) + (row > 0.7 * length ? 1000 : 0);
    const value = level * (1 + WEEKDAYS[day % 7]) + house + random.normal();
    const size = row % 41 === 40 ? 0 : random.uniform(300, 3000) * (1 + row / 100);
    return { date: new Date(day * DAY), value: row % 53 === 52 ? null : value, size, house: "ABCDE"[house] };
  });
}

export const OPTION_SETS = {
  "the default curve": {},
  "adjust and a prediction interval": { adjust: 2, interval: { kind: "prediction" } },
  "a season and bounds": { season: "week", bounds: [12, null] },
  "a local line with a bandwidth": { bandwidth: "40 days" },
  "a local quadratic with a season": { degree: 2, kernel: "tricube", season: "week" },
};
