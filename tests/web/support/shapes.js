import { column, mean } from "./numbers.js";
import { createRandom } from "./random.js";

const EPOCH_2026 = Date.UTC(2026, 0, 1);
const HOUR = 3_600_000;

/**
 * Designs that break smoothers. `position` places row i of n, with the bulk on about [0, 1]; x is
 * `origin + unit * position`, and y is `level` plus a sine of the position plus noise.
 */
const designs = {
  random: { position: (random) => random.uniform() },
  even: { position: (_, i, n) => ((i * 7919) % n) / Math.max(1, n - 1) },
  sorted: { position: (random, i, n) => (i + random.uniform()) / n },
  reversed: { position: (random, i, n) => 1 - (i + random.uniform()) / n },
  skewed: { position: (random) => Math.exp(1.5 * random.normal()) / 10 },
  tied: { position: (random) => random.integer(0, 40) / 40 },
  clustered: {
    position: (random) => random.pick([0, 0.13, 0.2, 0.62, 1]) + 0.004 * random.normal(),
  },
  timestamps: {
    position: (random) => random.integer(0, HOUR) / HOUR,
    origin: EPOCH_2026,
    unit: HOUR,
  },
  "one far x": { position: (random, i, n) => (i === n >> 1 ? 1e6 : random.uniform()) },
  "tiny x": { position: (random) => random.uniform(), unit: 1e-15 },
  "offset y": { position: (random) => random.uniform(), level: 1e9 },
};

export const shapeNames = Object.keys(designs);

/** n seeded rows of a named shape. Multiply a bandwidth meant for [0, 1] by `unit`. */
export function makeRows(shape, n, seed = 1) {
  const { position, origin = 0, unit = 1, level = 0 } = designs[shape];
  const random = createRandom(seed);
  const positions = column(n, (i) => position(random, i, n));
  return {
    x: positions.map((t) => origin + unit * t),
    y: positions.map((t) => level + Math.sin(2 * Math.PI * t) + 0.3 * random.normal()),
    origin,
    unit,
  };
}

/** How a band does on a shape over 20 samples: the share of rows where it holds the true curve, and its median width. */
export function bandOnShape(shape, fit) {
  const { origin = 0, unit = 1, level = 0 } = designs[shape];
  const samples = Array.from({ length: 20 }, (_, index) => {
    const { x, y } = makeRows(shape, 200, index + 1);
    const { lower, upper } = fit(x, y);
    const truth = x.map((value) => level + Math.sin((2 * Math.PI * (value - origin)) / unit));
    return {
      covered: mean(truth.map((value, row) => Number(lower[row] <= value && value <= upper[row]))),
      width: upper.map((limit, row) => limit - lower[row]).sort()[x.length / 2],
    };
  });
  return {
    covered: mean(samples.map(({ covered }) => covered)),
    width: mean(samples.map(({ width }) => width)),
  };
}

/** How far a curve strays outside the range of y, as a share of that range. NaN if it has a gap. */
export function overshoot(curve, y) {
  const [low, high] = [Math.min(...y), Math.max(...y)];
  return Math.max(Math.max(...curve.y) - high, low - Math.min(...curve.y)) / (high - low);
}

/** n rows of a sine, in a few clusters that may be very tight. */
export function nearlyTiedRows(n, seed) {
  const random = createRandom(seed);
  const clusters = random.integer(2, 8);
  const width = 10 ** random.uniform(-6, -2);
  const x = column(n, (i) => ((i % clusters) + width * random.uniform()) / clusters);
  return { x, y: x.map((t) => Math.sin(6 * t) + 0.3 * random.normal()) };
}
