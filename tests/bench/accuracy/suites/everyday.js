// Curves, designs and noise of the kinds that people smooth. The estimator's constants were set with these in view.
import {
  build,
  uniform,
  equispaced,
  lognormal,
  tied,
  gappy,
  gaussian,
  heteroscedastic,
  t3,
  binary,
  ar1,
  bump,
  logistic,
} from "../simulation.js";

const { sin, cos, exp, log, sqrt, abs, PI } = Math;

export const scenarios = () =>
  build("open-4127", [
    ["line", 100, uniform(), (x) => 1 + 2 * x, gaussian(0.5)],
    ["gentle-small", 50, uniform(), (x) => exp(1.5 * x) - 2 * x, gaussian(0.25)],
    ["sine", 200, uniform(), (x) => sin(4 * PI * x), gaussian(0.4)],
    ["sine-fast", 1000, equispaced(), (x) => sin(12 * PI * x) + x, gaussian(0.6)],
    ["bump-slope", 300, uniform(-2, 2), (x) => x + 2 * exp(-16 * x * x), gaussian(0.4)],
    [
      "varying-curvature",
      2000,
      uniform(),
      (x) => sqrt(x * (1 - x)) * sin((2.5 * PI) / (x + 0.25)),
      gaussian(0.15),
    ],
    ["kink", 300, uniform(), (x) => 3 * abs(x - 0.4), gaussian(0.2)],
    ["saturating-skewed", 400, lognormal(1), (x) => x / (0.7 + x), gaussian(0.1)],
    ["log-skewed-hetero", 150, lognormal(0.7), (x) => log(x), heteroscedastic((x) => 0.15 + 0.15 * sqrt(x))],
    [
      "gappy",
      200,
      gappy([
        [0, 0.25, 0.45],
        [0.5, 0.65, 0.35],
        [0.85, 1, 0.2],
      ]),
      (x) => sin(7 * x) + x,
      gaussian(0.3),
    ],
    ["tied", 500, tied(12), (x) => sin(4 * x) + 0.5 * x, gaussian(0.5)],
    [
      "hetero-dip",
      150,
      uniform(),
      (x) => 0.4 * bump(x, 0.58, 0.08) - bump(x, 0.35, 0.07),
      heteroscedastic((x) => 0.03 + 0.25 * logistic((x - 0.3) * 25)),
    ],
    ["hetero-fan", 1000, uniform(), (x) => 2 * x + 0.5 * sin(6 * x), heteroscedastic((x) => 0.1 + 1.2 * x)],
    ["heavy-tails", 300, uniform(), (x) => sin(2 * PI * x) + 0.4 * cos(3 * PI * x), t3(0.35)],
    ["binary", 600, uniform(), (x) => logistic(9 * (x - 0.45)), binary()],
    ["sigmoid-small", 70, equispaced(), (x) => logistic(20 * (x - 0.6)), gaussian(0.12)],
    ["ar1-trend", 200, equispaced(), (x) => 2 * x * x + 0.3 * sin(7 * x), ar1(0.3, 0.55)],
    ["ar1-cycle", 1000, equispaced(), (x) => sin(5 * PI * x) + x, ar1(0.5, 0.8)],
  ]);
