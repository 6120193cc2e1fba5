// The textbook estimators' intervals, which take their noise model and centre from the default curve.
import { loess, smooth } from "kernreg";
import { casesOf, cross, INTERVALS, logistic, some, TEXTBOOK_ESTIMATORS } from "../support/grid.js";
import { matchRecorded } from "../support/recording.js";

matchRecorded(import.meta.url, (add) => {
  const { on, inTurn } = casesOf(add, smooth);
  const common = { bandwidth: [0.7], points: [41] };
  const interval = [0.9];
  inTurn(cross({ interval: INTERVALS, estimator: ["local-polynomial", "gasser-muller"], ...common }));
  inTurn(some(18, { interval: INTERVALS, family: ["binomial", "poisson"], ...common }));
  inTurn(
    some(18, {
      interval: INTERVALS,
      kernel: ["gaussian", "epanechnikov", logistic],
      degree: [0, 2, 3],
      weights: [undefined, "relative", "frequency"],
      robust: [undefined, true],
      ...common,
    }),
  );
  inTurn(cross({ interval: [0.9, { kind: "simultaneous" }], derivative: [1, 2, 3], ...common }));
  inTurn(cross({ interval, estimator: TEXTBOOK_ESTIMATORS, bandwidth: [0.1, "auto"] }));
  inTurn(cross({ interval, algorithm: ["binned", "direct"], ...common }));
  on(["serial"], cross({ interval, correlation: ["auto", "none"], ...common }));
  on(
    ["random"],
    [
      { interval: { method: "bootstrap", seed: 7, level: 0.8 }, span: 0.3 },
      { interval: 0.9, estimator: "gasser-muller", derivative: 1, bandwidth: 0.7 },
      { interval: 0.9, bandwidth: 0.3, points: 5000 },
    ],
  );
  on(["dates"], [{ interval: 0.9, bandwidth: "10 days", derivative: 1, per: "week" }]);
  on(["one", "three"], [{ interval: 0.9, bandwidth: 3 }]);
  on(["large"], cross({ interval, estimator: ["local-polynomial", "gasser-muller"], bandwidth: [0.05] }));
  casesOf(add, loess, "loess").inTurn(cross({ interval, robust: [undefined, true] }));
});
