// Awkward cases: gaps, tails, few rows, a jump, fast cycles and strong correlation.
import { build, uniform, equispaced, lognormal, tied, gappy, gaussian, ar1 } from "../simulation.js";

const { sin, log, PI } = Math;
const rows = [
  [
    "across-gaps",
    200,
    gappy([
      [0, 0.25, 0.45],
      [0.5, 0.65, 0.35],
      [0.85, 1, 0.2],
    ]),
    (x) => sin(7 * x) + x,
    gaussian(0.3),
  ],
  ["across-tail", 400, lognormal(1), (x) => x / (0.7 + x), gaussian(0.1)],
  ["across-log-tail", 300, lognormal(1.5), (x) => log(x), gaussian(0.3)],
  ["n12", 12, equispaced(), (x) => sin(4 * x), gaussian(0.2)],
  ["n25", 25, uniform(), (x) => sin(6 * x), gaussian(0.25)],
  ["step", 300, uniform(), (x) => (x > 0.5 ? 1 : 0), gaussian(0.15)],
  ["low-noise", 200, uniform(), (x) => sin(10 * x), gaussian(0.005)],
  ["season-24", 480, equispaced(), (x) => 3 * x + sin(40 * PI * x), gaussian(0.3)],
  ["season-12", 240, equispaced(), (x) => 3 * x + sin(40 * PI * x), gaussian(0.3)],
  ["short-wiggly", 60, equispaced(), (x) => sin(10 * PI * x), gaussian(0.3)],
  ["five-levels", 2000, tied(5), (x) => sin(9 * x), gaussian(0.3)],
  ["ar1-0.3", 300, equispaced(), (x) => sin(7 * x), ar1(0.4, 0.3)],
  ["ar1-0.95", 500, equispaced(), (x) => sin(7 * x), ar1(0.4, 0.95)],
];
export const scenarios = () => build("stress-77", rows);
