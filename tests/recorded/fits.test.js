// The textbook estimators at a given bandwidth or span.
import { smooth } from "kernreg";
import { USUAL_DESIGNS } from "./support/designs.js";
import {
  casesOf,
  cross,
  HIGHER_ORDER_KERNELS,
  KERNELS,
  logistic,
  some,
  SPACING_ESTIMATORS,
  TEXTBOOK_ESTIMATORS,
} from "./support/grid.js";
import { matchRecorded } from "./support/recording.js";

matchRecorded(import.meta.url, (add) => {
  const { on, inTurn } = casesOf(add, smooth);
  const weights = [undefined, "relative", "frequency"];
  const bandwidth = [1.1];

  on([...USUAL_DESIGNS, "one", "three"], cross({ estimator: TEXTBOOK_ESTIMATORS, bandwidth: [0.5] }));
  inTurn(cross({ kernel: [...KERNELS, logistic], degree: [0, 1, 2, 3], bandwidth }));
  inTurn(cross({ kernel: [...HIGHER_ORDER_KERNELS, "quartic"], degree: [0], bandwidth }));
  for (const derivative of [1, 2, 3]) {
    const degree = [undefined, 3];
    inTurn(some(9, { derivative: [derivative], degree, kernel: KERNELS, weights, bandwidth: [1.6] }));
  }
  for (const window of [{ span: [0.3, 1.5] }, { neighbors: [8, 40] }, { span: [0.2], bandwidth: [0.9] }]) {
    const kernel = [undefined, "gaussian", "uniform", "epanechnikov", logistic];
    inTurn(some(14, { ...window, kernel, degree: [0, 1, 2], weights, adjust: [undefined, 1.3] }));
  }
  for (const window of [{ bandwidth }, { span: [0.5] }]) {
    const rest = { ...window, degree: [0, 1, 2], kernel: [undefined, "biweight"], weights };
    inTurn(some(10, { robust: [true, 1], ...rest }));
    inTurn(some(12, { family: ["binomial", "poisson"], ...rest }));
  }
  inTurn(cross({ family: ["binomial", "poisson"], derivative: [1, 2], bandwidth }));
  inTurn(
    some(20, { algorithm: ["binned", "direct"], kernel: KERNELS, degree: [0, 1, 2], weights, bandwidth }),
  );
  inTurn(cross({ algorithm: ["binned"], bins: [50, 1000], derivative: [0, 1], bandwidth }));

  const spacings = { boundary: [undefined, "none"], weights: [undefined, "frequency"], bandwidth };
  const kernel = [...KERNELS, ...HIGHER_ORDER_KERNELS];
  inTurn(some(24, { estimator: SPACING_ESTIMATORS, kernel, algorithm: [undefined, "direct"], ...spacings }));
  inTurn(some(12, { estimator: ["gasser-muller"], derivative: [1, 2], kernel: KERNELS, ...spacings }));
  inTurn([{ estimator: "priestley-chao", kernel: logistic, bandwidth: 0.3 }]);

  for (const output of [{ points: [7] }, { at: ["data", [5, -0.5, 2, 10.5]] }]) {
    on(["missing"], cross({ estimator: TEXTBOOK_ESTIMATORS, bandwidth, ...output }));
  }
  on(["random"], cross({ bandwidth: [0.02, 1000], kernel: ["gaussian", "epanechnikov"] }));
  on(
    ["dates"],
    [
      ...cross({ bandwidth: ["10 days"], derivative: [1, 2], per: [undefined, "week"] }),
      { bandwidth: "2 weeks", estimator: "gasser-muller", derivative: 1, per: "year" },
      { bandwidth: "month", at: ["2020-03-01", "2020-02-01"] },
      { span: 0.3 },
    ],
  );
  on(["far"], [{ bandwidth: 2, temporal: true, derivative: 1, per: "second" }]);
  on(
    ["large", "large-even", "large-tied"],
    [
      ...cross({ estimator: TEXTBOOK_ESTIMATORS, bandwidth: [0.2] }),
      { kernel: "epanechnikov", degree: 2, bandwidth: 0.4, weights: "relative" },
      { bandwidth: 0.1, at: "data" },
      { span: 0.2, robust: 1 },
      { bandwidth: 0.2, algorithm: "binned" },
      { bandwidth: 0.2, family: "poisson", points: 21 },
    ],
  );
});
