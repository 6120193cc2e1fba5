// The default curve's error and coverage, each against a limit. accuracy/README.md describes the suites.
import { intervalJob } from "../accuracy/interval-job.js";
import { geometricMean, scoreErrors } from "../accuracy/score.js";

const column = (rows, key) => rows.map((row) => row[key]);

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

/** The jobs that need no R and take seconds, which `npm test` runs too. */
export const quickJobs = [
  errorJob("everyday", { limit: 0.98, worstLimit: 1.3 }),
  errorJob("stress", { limit: 1.15 }),
  errorJob("held-out", { limit: 0.98, worstLimit: 1.3 }),
  intervalJob("Default curve", {}),
  intervalJob("Default curve", {}, { suite: "held-out" }),
];

export default [
  ...quickJobs,
  errorJob("real", {}),
  intervalJob("Default curve", {}, { method: "bootstrap" }),
];
