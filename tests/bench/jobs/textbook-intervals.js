// How often the textbook estimators' 95% intervals cover, on the suites of accuracy/README.md.
import { intervalJob } from "../accuracy/interval-job.js";

export const loessJob = intervalJob("loess, span 0.75", { span: 0.75, degree: 2 });

export default [
  intervalJob("Local linear", { degree: 1 }),
  intervalJob("Local linear", { degree: 1 }, { method: "bootstrap" }),
  intervalJob("Local linear", { degree: 1 }, { suite: "held-out" }),
  loessJob,
  intervalJob("Gasser–Müller", { estimator: "gasser-muller", kernel: "epanechnikov" }),
];
