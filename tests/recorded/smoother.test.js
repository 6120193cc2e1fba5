// Different calls in turn on one Smoother, so that a stale cache shows.
import { Smoother } from "kernreg";
import { argumentsFor } from "./support/designs.js";
import { addSequence, logistic } from "./support/grid.js";
import { label, matchRecorded } from "./support/recording.js";

const STEPS = [
  ["smooth", { bandwidth: 0.5 }],
  ["smooth", { bandwidth: 0.5, degree: 3, kernel: "epanechnikov" }],
  ["diagnose", { bandwidth: 0.5 }],
  ["influence", 3.3, { bandwidth: 0.5 }],
  ["smooth", { bandwidth: 0.5, robust: true }],
  ["influence", 3.3, { bandwidth: 0.8, robust: true }],
  ["diagnose", { span: 0.4, robust: 1 }],
  ["selectBandwidth", { method: "cv" }],
  ["selectBandwidth", { method: "cv", degree: 0 }],
  ["smooth", { bandwidth: "cv", kernel: "biweight" }],
  ["smooth", { bandwidth: "cv", adjust: 2 }],
  ["diagnose", { bandwidth: "gcv", degree: 2 }],
  ["smooth", { bandwidth: 0.5, algorithm: "binned", bins: 60 }],
  ["smooth", { bandwidth: 0.5, algorithm: "binned" }],
  ["influence", 1, { estimator: "gasser-muller", bandwidth: 0.5 }],
  ["influence", 1, { estimator: "priestley-chao", bandwidth: 0.5 }],
  ["diagnose", { estimator: "gasser-muller", bandwidth: 0.5, boundary: "none" }],
  ["diagnose", { estimator: "priestley-chao", bandwidth: 0.5 }],
  ["influence", 9, { neighbors: 30, derivative: 1 }],
  ["smooth", { bandwidth: 0.5, family: "binomial" }],
  ["smooth", { bandwidth: 0.5, kernel: logistic }],
  ["smooth", { bandwidth: 0.5 }],
];

const FAMILY_STEPS = [
  ["smooth", { bandwidth: 1, family: "binomial" }],
  ["smooth", { bandwidth: 1, family: "poisson" }],
  ["diagnose", { bandwidth: 1, family: "binomial" }],
  ["selectBandwidth", { method: "aicc" }],
];

matchRecorded(import.meta.url, (add) => {
  const run = (name, options, steps) => {
    const [x, y, { weights, weightType }] = argumentsFor(name, options);
    addSequence(add, label(name, options), () => new Smoother(x, y, { weights, weightType }), steps);
  };
  run("random", {}, STEPS);
  run("missing", { weights: "relative" }, STEPS);
  run("tied", { weights: "frequency" }, STEPS);
  run("even", { family: "binomial" }, FAMILY_STEPS);
  run("large", {}, STEPS.slice(0, 4));
});
