import { mean } from "../../web/support/numbers.js";
import { geometricMean, scoreIntervals } from "./score.js";

const column = (rows, key) => rows.map((row) => row[key]);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A benchmark job: the width of an estimator's 95% intervals, which must first hold their level. */
export function intervalJob(name, options, { suite = "everyday", method = "analytic" } = {}) {
  return {
    name: `${name}: width of ${method} 95% intervals over mgcv's, ${suite} suite`,
    peer: "The limit",
    target: 1,
    unit: "×",
    async run() {
      const rows = await scoreIntervals(suite, method, options);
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
