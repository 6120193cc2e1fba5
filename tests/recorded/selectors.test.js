// The named selectors. "auto", "bootstrap", and selection with `robust` or `family` are in default-curve/.
import { selectBandwidth, smooth } from "kernreg";
import { USUAL_DESIGNS } from "./support/designs.js";
import {
  casesOf,
  cross,
  KERNELS,
  logistic,
  SELECTORS,
  some,
  SPACING_ESTIMATORS,
  TEXTBOOK_ESTIMATORS,
} from "./support/grid.js";
import { matchRecorded } from "./support/recording.js";

matchRecorded(import.meta.url, (add) => {
  const selections = casesOf(add, selectBandwidth, "select");
  const curves = casesOf(add, smooth, "smooth");
  const weights = [undefined, "relative", "frequency"];

  selections.on([...USUAL_DESIGNS, "three", "dates"], cross({ method: SELECTORS }));
  selections.inTurn(some(36, { method: SELECTORS, kernel: KERNELS, degree: [0, 1], weights }));
  selections.inTurn(cross({ method: SELECTORS, estimator: SPACING_ESTIMATORS }));
  selections.inTurn(cross({ method: ["rule-of-thumb", "gcv", "aicc"], derivative: [2, 1] }));
  selections.on(
    ["even"],
    [
      { method: "cv", kernel: logistic },
      { method: "gcv", kernel: "gaussian4", degree: 0 },
    ],
  );
  selections.on(["large"], cross({ method: SELECTORS }));
  selections.on(["medium", "large-tied"], [{ method: "cv", kernel: "epanechnikov" }]);
  curves.inTurn(some(18, { bandwidth: SELECTORS, estimator: TEXTBOOK_ESTIMATORS, adjust: [undefined, 0.7] }));
  curves.inTurn([
    { bandwidth: "cv", span: 0.2 },
    { bandwidth: "aicc", algorithm: "binned" },
  ]);
});
