// How often the textbook estimators' 95% intervals cover, on the suites of accuracy/README.md.
import { mean } from "../../web/support/numbers.js";
import { geometricMean, scoreIntervals } from "../accuracy/score.js";

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function coverageJob(name, options, { suite = "everyday", method = "analytic" } = {}) {
  return {
    name: `${name}: width of ${method} intervals over mgcv's, ${suite} suite`,
    peer: "The limit",
    target: 1,
    unit: "×",
    async run() {
      const rows = await scoreIntervals(suite, method, options);
      const column = (key) => rows.map((row) => row[key]);
      const [pointwise, simultaneous, prediction] = ["pointwise", "simultaneous", "prediction"].map((key) =>
        mean(column(key)),
      );
      const least = Math.min(...column("pointwise"));
      const check =
        `cover ${percent(pointwise)} (least ${percent(least)}); ` +
        `simultaneous ${percent(simultaneous)}; prediction ${percent(prediction)}`;
      const within = (share, margin) => Math.abs(share - 0.95) <= margin;
      const honest =
        within(pointwise, 0.02) && least >= 0.88 && within(simultaneous, 0.03) && within(prediction, 0.03);
      if (!honest) throw new Error(`Off their level: ${check}`);
      return { ours: geometricMean(column("width")), peer: 1.1, check };
    },
  };
}

export default [
  coverageJob("Local linear", { degree: 1 }),
  coverageJob("Local linear", { degree: 1 }, { method: "bootstrap" }),
  coverageJob("Local linear", { degree: 1 }, { suite: "held-out" }),
  coverageJob("loess, span 0.75", { span: 0.75, degree: 2 }),
  coverageJob("Gasser–Müller", { estimator: "gasser-muller", kernel: "epanechnikov" }),
];
