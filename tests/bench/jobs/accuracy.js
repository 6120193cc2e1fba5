// The default curve's error and coverage, each against a limit. accuracy/README.md describes the suites.
import { mean } from "../../web/support/numbers.js";
import { geometricMean, scoreErrors, scoreIntervals } from "../accuracy/score.js";

const column = (rows, key) => rows.map((row) => row[key]);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function errorJob(suite, { limit, worstLimit = Infinity }) {
  return {
    name: `Error over the best peer's, ${suite} suite`,
    peer: limit && "The limit",
    target: limit && 1,
    unit: "×",
    async run() {
      const rows = await scoreErrors(suite);
      const worst = rows.reduce((a, b) => (b.ratio > a.ratio ? b : a));
      const mgcv = geometricMean(column(rows, "mgcvRatio"));
      const check = `worst ${worst.ratio.toFixed(2)}, on ${worst.id}; mgcv's mean ${mgcv.toFixed(2)}`;
      if (worst.ratio > worstLimit) throw new Error(`Above ${worstLimit}: ${check}`);
      return { ours: geometricMean(column(rows, "ratio")), peer: limit, check };
    },
  };
}

function intervalJob(suite, method) {
  return {
    name: `Width of ${method} 95% intervals over mgcv's, ${suite} suite`,
    peer: "The limit",
    target: 1,
    unit: "×",
    async run() {
      const rows = await scoreIntervals(suite, method);
      const [pointwise, simultaneous, prediction] = ["pointwise", "simultaneous", "prediction"].map((key) =>
        mean(column(rows, key)),
      );
      const least = Math.min(...column(rows, "pointwise"));
      const check =
        `cover ${percent(pointwise)} (least ${percent(least)}); ` +
        `simultaneous ${percent(simultaneous)}; prediction ${percent(prediction)}`;
      const within = (share, margin) => Math.abs(share - 0.95) <= margin;
      const honest =
        within(pointwise, 0.02) && least >= 0.88 && within(simultaneous, 0.03) && within(prediction, 0.03);
      if (!honest) throw new Error(`Off their level: ${check}`);
      return { ours: geometricMean(column(rows, "width")), peer: 1.1, check };
    },
  };
}

export default [
  errorJob("everyday", { limit: 0.98, worstLimit: 1.3 }),
  errorJob("stress", { limit: 1.15 }),
  errorJob("held-out", { limit: 0.98 }),
  errorJob("real", {}),
  intervalJob("everyday", "analytic"),
  intervalJob("everyday", "bootstrap"),
  intervalJob("held-out", "analytic"),
];
