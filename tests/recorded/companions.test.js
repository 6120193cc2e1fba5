// The other functions of one predictor.
import { asymptotics, density, kernels, loess, lowess, smoothGroups, spline, toRows } from "kernreg";
import { table, USUAL_DESIGNS } from "./support/designs.js";
import {
  casesOf,
  cross,
  HIGHER_ORDER_KERNELS,
  KERNELS,
  logistic,
  some,
  TEXTBOOK_ESTIMATORS,
} from "./support/grid.js";
import { label, matchRecorded } from "./support/recording.js";

const weights = [undefined, "relative", "frequency"];
const ALL_DESIGNS = [...USUAL_DESIGNS, "three", "dates", "large"];

matchRecorded(import.meta.url, (add) => {
  const lowesses = casesOf(add, lowess, "lowess");
  lowesses.on(ALL_DESIGNS);
  lowesses.inTurn(
    some(12, { span: [0.1, 0.4], robust: [0, 2], delta: [undefined, 0.3], points: [undefined, 30] }),
  );

  const loesses = casesOf(add, loess, "loess");
  loesses.on(ALL_DESIGNS);
  loesses.inTurn(some(12, { span: [0.4, 2], degree: [0, 1, 2], robust: [undefined, true], weights }));

  const splines = casesOf(add, spline, "spline");
  splines.on(ALL_DESIGNS);
  for (const penalty of [{ adjust: [1, 1.5] }, { df: [2, 6] }, { lambda: [0.05, 3] }]) {
    splines.inTurn(some(9, { ...penalty, weights, derivative: [undefined, 1], interval: [undefined, 0.9] }));
  }
  splines.on(["even"], [{ lambda: 0 }, { at: [12, -1, 4] }, { at: "data" }, { df: 5, lambda: 1 }]);
  splines.on(["dates"], [{ df: 7, derivative: 1, per: "week" }]);

  const densities = casesOf(add, (x, _, options) => density(x, options), "density");
  densities.on(ALL_DESIGNS);
  densities.inTurn(
    some(18, {
      kernel: [...KERNELS, "gaussian4"],
      bandwidth: [undefined, "rule-of-thumb", 0.6],
      algorithm: [undefined, "binned", "direct"],
      adjust: [undefined, 2],
      weights,
    }),
  );
  densities.on(["missing"], [{ kernel: logistic, bandwidth: 0.3 }, { kernel: logistic }, { at: "data" }]);
  densities.on(["dates"], [{ bandwidth: "week", points: 50 }]);

  const truth = {
    n: 500,
    sigma: 0.3,
    derivatives: [1, -20, 35, 400, -90, -8000],
    density: 0.8,
    densitySlope: 0.4,
  };
  for (const options of [
    ...cross({ estimator: TEXTBOOK_ESTIMATORS, design: ["random", "fixed"], bandwidth: [undefined, 0.1] }),
    ...some(16, { kernel: KERNELS, degree: [1, 2, 3], derivative: [0, 1] }),
    ...cross({ kernel: HIGHER_ORDER_KERNELS, estimator: ["gasser-muller"] }),
  ]) {
    add(label("asymptotics", options), () => asymptotics({ ...truth, ...options }));
  }

  for (const name of [...KERNELS, "quartic", ...HIGHER_ORDER_KERNELS]) {
    add(`kernel ${name}`, () => {
      const { evaluate, support, mu2, roughness, efficiency } = kernels[name];
      // A higher-order kernel's mu2 is zero but for rounding, so it is compared on the scale of the roughness.
      return {
        values: [-2, -1, -0.4, 0, 0.7, 1].map(evaluate),
        support,
        moments: [mu2, roughness],
        efficiency,
      };
    });
  }

  const rows = [...table(150), { a: 1, y: NaN, region: "empty" }, { a: 1, y: 2, region: "lone" }];
  const grouped = (options) => smoothGroups(rows, { x: "a", y: "y", by: "region", ...options });
  for (const options of [
    { bandwidth: 0.4, weights: "weight" },
    { bandwidth: "cv" },
    { span: 0.5, x: "date" },
  ]) {
    add(label("smoothGroups", options), () => grouped(options));
  }
  add("toRows", () => toRows(grouped({ bandwidth: 0.4, points: 2 })));
});
