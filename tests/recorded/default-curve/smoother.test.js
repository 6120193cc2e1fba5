// Different calls in turn on one Smoother, so that a stale model of the data shows.
import { Smoother } from "kernreg";
import { argumentsFor } from "../support/designs.js";
import { addSequence } from "../support/grid.js";
import { label, matchRecorded } from "../support/recording.js";

const STEPS = [
  ["smooth", {}],
  ["smooth", { interval: 0.95 }],
  ["smooth", { interval: { level: 0.8, kind: "simultaneous" }, adjust: 2 }],
  ["smooth", { robust: true, interval: 0.95 }],
  ["diagnose", {}],
  ["influence", 3.3, { derivative: 1 }],
  ["influence", 3.3, { robust: true }],
  ["smooth", { bandwidth: 0.3, interval: 0.95 }],
  ["smooth", { bandwidth: 0.3, interval: 0.5, correlation: "none" }],
  ["selectBandwidth", {}],
  ["selectBandwidth", { correlation: "none" }],
  ["selectBandwidth", { method: "bootstrap" }],
  ["smooth", { degree: 2, robust: true, interval: { method: "bootstrap" }, points: 41 }],
  ["diagnose", { degree: 2 }],
  ["influence", 5, { degree: 2 }],
  ["smooth", {}],
];

matchRecorded(import.meta.url, (add) => {
  for (const [name, options] of [
    ["serial", {}],
    ["gaps", { weights: "relative" }],
  ]) {
    addSequence(add, label(name, options), () => new Smoother(...argumentsFor(name, options)), STEPS);
  }
});
