// How often the textbook estimators' 95% intervals cover the true curve at an automatic bandwidth, on the suites of
// accuracy/README.md. Their width has no target.
import { intervalJob } from "../accuracy/interval-job.js";

const coverageJob = (...args) => ({ ...intervalJob(...args), target: undefined });

export const localLineJob = coverageJob("Local linear", { degree: 1 });

export default [
  localLineJob,
  coverageJob("Local linear", { degree: 1 }, { method: "bootstrap" }),
  coverageJob("Local linear", { degree: 1 }, { suite: "held-out" }),
  coverageJob("Gasser–Müller", { estimator: "gasser-muller", kernel: "epanechnikov" }),
];
