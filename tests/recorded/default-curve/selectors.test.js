// The selectors that consult the default curve: "auto", "bootstrap", and any with `robust` or `family`.
import { selectBandwidth, smooth } from "kernreg";
import { USUAL_DESIGNS } from "../support/designs.js";
import { casesOf, cross, KERNELS, logistic, SELECTORS, some, TEXTBOOK_ESTIMATORS } from "../support/grid.js";
import { matchRecorded } from "../support/recording.js";

matchRecorded(import.meta.url, (add) => {
  const curves = casesOf(add, smooth, "smooth");
  const weights = [undefined, "relative", "frequency"];
  curves.on([...USUAL_DESIGNS, "one", "three", "dates"], cross({ degree: [1, 3] }));
  curves.inTurn(
    some(27, {
      kernel: ["gaussian", "epanechnikov", "uniform", "gaussian4", logistic],
      degree: [0, 1, 2],
      robust: [undefined, true],
      adjust: [undefined, 0.5, 2],
      weights,
    }),
  );
  curves.inTurn([
    ...cross({ estimator: TEXTBOOK_ESTIMATORS.slice(1), kernel: [undefined, "biweight"] }),
    ...cross({ family: ["binomial", "poisson"], degree: [0, 1, 2] }),
    ...cross({ degree: [3], derivative: [1, 2, 3] }),
    ...cross({ algorithm: ["binned", "direct"] }),
    { bandwidth: "auto", span: 0.1 },
  ]);
  curves.on(["serial"], [{ degree: 1, correlation: "none" }]);
  curves.on(["large", "large-even"], [{ degree: 1 }]);

  const selections = casesOf(add, selectBandwidth, "select");
  selections.on([...USUAL_DESIGNS, "medium"], cross({ method: ["auto", "bootstrap"] }));
  selections.inTurn(cross({ method: [...SELECTORS, "bootstrap"], robust: [true] }));
  selections.inTurn(cross({ method: ["cv", "gcv", "aicc"], family: ["binomial", "poisson"] }));
  selections.inTurn(some(8, { method: ["bootstrap"], estimator: TEXTBOOK_ESTIMATORS, kernel: KERNELS }));
});
