// Each textbook estimator on its slowest awkward design, beside the same call on even x.
import { smooth } from "kernreg";
import { makeRows } from "../../web/support/shapes.js";
import { checkClose } from "../support/checks.js";
import { time } from "../support/timing.js";

const N = 100_000;
const BRIEF = { batchMs: 15, batches: 3, budgetMs: 150 };
const SHAPES = ["sorted", "reversed", "skewed", "tied", "clustered", "timestamps", "one far x"];

const estimators = {
  "Gaussian line": {},
  "Gaussian cubic": { degree: 3 },
  "Epanechnikov line": { kernel: "epanechnikov" },
  "tricube quadratic": { kernel: "tricube", degree: 2 },
  "fourth-order Gaussian": { kernel: "gaussian4", degree: 0 },
  "Gasser–Müller": { estimator: "gasser-muller" },
  "Priestley–Chao": { estimator: "priestley-chao" },
  logistic: { family: "binomial" },
};
const outputs = { "on a grid": undefined, "at every row": "data" };
const windows = [{ bandwidth: 0.0005 }, { bandwidth: 0.2 }, { bandwidth: 30 }];

function timeShape(shape, settings) {
  const { x, y: signal, unit } = makeRows(shape, N);
  const y = settings.family ? signal.map((value) => Number(value > 0)) : signal;
  const options = { ...settings, bandwidth: settings.bandwidth * unit };
  const { ms, value: curve } = time(() => smooth(x, y, options), BRIEF);

  // The first location is a row's own x, in either output, so the data always support it.
  const direct = smooth(x, y, { ...options, at: [curve.x[0]], algorithm: "direct" });
  const check = checkClose([curve.y[0]], direct.y, { tolerance: 1e-9, against: `direct, ${shape}` });
  return { ms, check };
}

function shapeJob(estimator, output, window) {
  return {
    name: `${estimator}, ${output}, h = ${window.bandwidth}, n = 100,000`,
    peer: "ours on even x",
    target: 1 / 3,
    run() {
      const settings = { ...estimators[estimator], ...window, at: outputs[output] };
      const shapes = SHAPES.map((shape) => timeShape(shape, settings));
      const slowest = shapes.reduce((worst, next) => (next.ms > worst.ms ? next : worst));
      return { ours: slowest.ms, peer: timeShape("even", settings).ms, check: slowest.check };
    },
  };
}

export default Object.keys(estimators).flatMap((estimator) =>
  Object.keys(outputs).flatMap((output) => windows.map((window) => shapeJob(estimator, output, window))),
);
