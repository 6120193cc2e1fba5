// Curves on a circle of length 1.
import {
  binary,
  build,
  bump,
  gappy,
  gaussian,
  heteroscedastic,
  logistic,
  poisson,
  t3,
  uniform,
} from "../simulation.js";

const { sin, cos, exp, abs, round, max, PI } = Math;
const TURN = 2 * PI;

const peak = (x, at, width) => bump(x - at - round(x - at), 0, width);
const hours = { quantile: (p) => Math.floor(24 * p) / 24 };
const daytime = { quantile: (p) => p + (0.7 * sin(TURN * p)) / TURN };
const commuting = (x) => 2 * peak(x, 0.34, 0.04) + 1.6 * peak(x, 0.73, 0.06) + peak(x, 0.55, 0.15);
const withGap = gappy([
  [0, 0.3, 0.4],
  [0.55, 1, 0.6],
]);

export const scenarios = () =>
  build("period-2", [
    ["sine-small", 60, uniform(), (x) => sin(TURN * x + 1), gaussian(0.5)],
    ["sine", 500, uniform(), (x) => sin(TURN * x + 1), gaussian(0.5)],
    ["two-harmonics", 300, uniform(), (x) => sin(TURN * x) + 0.5 * cos(2 * TURN * x + 1), gaussian(0.5)],
    ["three-harmonics", 2000, uniform(), (x) => sin(TURN * x) + 0.4 * cos(3 * TURN * x), gaussian(0.5)],
    ["von-mises", 300, uniform(), (x) => exp(1.5 * cos(TURN * x - 0.5)), gaussian(0.6)],
    ["peak-at-midnight", 400, uniform(), (x) => 2 * peak(x, 0.99, 0.05), gaussian(0.4)],
    ["commuting", 1000, uniform(), commuting, gaussian(0.5)],
    ["commuting-hourly", 720, hours, commuting, gaussian(0.5)],
    ["sunshine", 500, uniform(), (x) => max(0, -cos(TURN * x)), gaussian(0.2)],
    ["triangle", 300, uniform(), (x) => 4 * abs(x - 0.3 - round(x - 0.3)), gaussian(0.4)],
    ["level", 200, uniform(), () => 0, gaussian(1)],
    ["weak", 200, uniform(), (x) => 0.25 * cos(TURN * x), gaussian(1)],
    ["uneven", 300, daytime, (x) => sin(TURN * x) + 0.5 * sin(2 * TURN * x), gaussian(0.4)],
    ["gap", 200, withGap, (x) => exp(sin(TURN * x)), gaussian(0.4)],
    [
      "changing-noise",
      500,
      uniform(),
      (x) => exp(cos(TURN * x)),
      heteroscedastic((x) => 0.5 + 0.35 * sin(TURN * x)),
    ],
    ["heavy-tails", 400, uniform(), (x) => sin(TURN * x) + 0.5 * cos(2 * TURN * x), t3(0.4)],
    ["counts", 400, uniform(), (x) => 2 + 4 * peak(x, 0.9, 0.12), poisson()],
    ["binary", 1000, uniform(), (x) => logistic(1.5 * sin(TURN * x) + cos(2 * TURN * x)), binary()],
  ]);
