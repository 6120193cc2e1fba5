// Written after the estimator's constants were set. Never tune to these: write new ones instead.
import {
  ar1,
  binary,
  build,
  bump,
  contaminated,
  daily,
  equispaced,
  exponential,
  gappy,
  gaussian,
  heteroscedastic,
  logistic,
  lognormal,
  normal,
  poisson,
  sharedAr1,
  skewed,
  t3,
  tied,
  uniform,
} from "../simulation.js";

const { sin, cos, exp, log, sqrt, atan, min, PI } = Math;

const islands = gappy([
  [0, 0.2, 0.25],
  [0.35, 0.7, 0.55],
  [0.9, 1, 0.2],
]);

export const scenarios = () =>
  build("held-out-1", [
    ["falling-line", 60, uniform(0, 10), (x) => 5 - 0.3 * x, gaussian(0.8)],
    ["gompertz", 90, uniform(0, 10), (x) => exp(-4 * exp(-0.6 * x)), gaussian(0.07)],
    ["dose-and-decay", 180, uniform(0, 24), (x) => exp(-0.15 * x) - exp(-0.9 * x), gaussian(0.06)],
    ["beats", 700, equispaced(), (x) => sin(22 * x) + 0.7 * sin(29 * x), gaussian(0.6)],
    [
      "three-peaks",
      600,
      uniform(),
      (x) => bump(x, 0.2, 0.06) + 0.6 * bump(x, 0.5, 0.02) + bump(x, 0.8, 0.1),
      gaussian(0.2),
    ],
    ["slowing-wave", 1200, uniform(), (x) => cos(25 * sqrt(x + 0.02)), gaussian(0.5)],
    ["ceiling", 250, uniform(), (x) => min(1, 1.8 * x), gaussian(0.12)],
    ["arctangent", 350, normal(), (x) => atan(2 * x) - 0.2 * x, gaussian(0.35)],
    ["earnings", 500, lognormal(0.6), (x) => 2 * x * exp(-0.4 * x), heteroscedastic((x) => 0.2 + 0.15 * x)],
    ["waiting-times", 220, exponential(), (x) => 1 / (1 + x * x), gaussian(0.12)],
    ["islands", 260, islands, (x) => 2 * x * sin(8 * x), gaussian(0.35)],
    ["ages", 800, tied(25), (x) => log(1 + 6 * x) - 1.5 * x * x, gaussian(0.7)],
    ["quiet-then-loud", 450, uniform(), (x) => cos(7 * x), heteroscedastic((x) => (x < 0.6 ? 0.15 : 0.6))],
    ["heavy-valley", 350, uniform(), (x) => x - 1.5 * bump(x, 0.4, 0.15), t3(0.3)],
    ["glitches", 400, equispaced(), (x) => sin(9 * x) * exp(-x), contaminated(0.2, 0.04, 1.5)],
    ["skewed-noise", 250, uniform(), (x) => 3 * x * (1 - x) + x, skewed(0.35)],
    ["counts", 365, equispaced(), (x) => 3 + 6 * bump(x, 0.3, 0.12), poisson()],
    ["turnout", 900, uniform(), (x) => logistic(-1 + 7 * x - 6 * x * x), binary()],
    ["tiny", 35, uniform(), (x) => exp(-2 * x) * cos(5 * x), gaussian(0.12)],
    ["warming", 140, equispaced(), (x) => x ** 3 + 0.15 * sin(12 * x), ar1(0.15, 0.45)],
    ["business-cycle", 600, equispaced(), (x) => 2 * x + 0.8 * cos(15 * x), ar1(0.4, 0.7)],
    ["polls", 800, daily(200), (x) => 45 + 4 * logistic(12 * (x - 0.4)) - 3 * x, sharedAr1(1, 0.6, 2)],
    ["monthly-sales", 180, equispaced(), (x) => 5 * x + (1 + x) * sin(30 * PI * x), gaussian(0.5)],
  ]);
