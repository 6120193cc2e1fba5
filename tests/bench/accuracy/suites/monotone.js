// Increasing curves. A scenario whose id starts with the name of a family is fitted with it.
import {
  binary,
  build,
  equispaced,
  gaussian,
  heteroscedastic,
  logistic,
  lognormal,
  poisson,
  t3,
  tied,
  uniform,
} from "../simulation.js";

const { sin, exp, log, sqrt, min, max, PI } = Math;

export const scenarios = () =>
  build("monotone-2", [
    ["line", 100, uniform(), (x) => 1 + 2 * x, gaussian(0.5)],
    ["level", 200, uniform(), () => 0, gaussian(1)],
    ["weak", 200, uniform(), (x) => 0.5 * x, gaussian(1)],
    ["sigmoid-small", 50, uniform(), (x) => logistic(12 * (x - 0.5)), gaussian(0.15)],
    ["sigmoid", 300, uniform(), (x) => logistic(12 * (x - 0.5)), gaussian(0.2)],
    ["steep", 500, uniform(), (x) => logistic(40 * (x - 0.4)), gaussian(0.2)],
    ["saturating", 200, uniform(), (x) => x / (0.1 + x), gaussian(0.1)],
    ["growth", 200, uniform(), (x) => exp(4 * x) / 20, gaussian(0.3)],
    ["root", 1000, uniform(), sqrt, gaussian(0.2)],
    ["threshold", 200, equispaced(), (x) => 3 * max(0, x - 0.6), gaussian(0.2)],
    ["plateau", 300, uniform(), (x) => min(2.5 * x, 1), gaussian(0.2)],
    ["cubic", 200, uniform(-1, 1), (x) => x ** 3, gaussian(0.2)],
    [
      "two-steps",
      1000,
      uniform(),
      (x) => logistic(30 * (x - 0.25)) + logistic(30 * (x - 0.7)),
      gaussian(0.3),
    ],
    ["terraces", 400, uniform(), (x) => 3 * x + sin(4 * PI * x) / 5, gaussian(0.25)],
    ["long-tail", 300, lognormal(0.8), (x) => log(1 + 2 * x), gaussian(0.3)],
    ["doses", 96, tied(12), (x) => logistic(10 * (x - 0.4)), gaussian(0.15)],
    ["changing-noise", 400, uniform(), (x) => x * x, heteroscedastic((x) => 0.05 + 0.4 * x)],
    ["heavy-tails", 300, uniform(), (x) => 1 - exp(-4 * x), t3(0.15)],
    ["binomial-logistic", 500, uniform(), (x) => logistic(8 * (x - 0.5)), binary()],
    ["binomial-floor", 1000, uniform(), (x) => 0.15 + 0.7 * logistic(15 * (x - 0.6)), binary()],
    ["poisson", 300, uniform(), (x) => 1 + 6 * logistic(10 * (x - 0.4)), poisson()],
  ]);
