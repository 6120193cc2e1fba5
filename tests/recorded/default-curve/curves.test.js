// The default curve itself, by every way in.
import { smooth, smoothGroups } from "kernreg";
import { additive } from "kernreg/multivariate";
import { Summary } from "kernreg/summary";
import { table, USUAL_DESIGNS } from "../support/designs.js";
import { casesOf, cross, INTERVALS, some } from "../support/grid.js";
import { label, matchRecorded } from "../support/recording.js";

function fromSummary(x, y, { weights, weightType, ...options }) {
  const summary = new Summary({ resolution: 0.02, weightType }).add(x, y, weights);
  try {
    return summary.smooth(options);
  } finally {
    summary.dispose();
  }
}

matchRecorded(import.meta.url, (add) => {
  const { on, inTurn } = casesOf(add, smooth);
  const weights = [undefined, "relative", "frequency"];
  on(
    [...USUAL_DESIGNS, "one", "three", "dates", "large", "large-even", "large-tied"],
    [{}, { interval: 0.95 }],
  );
  inTurn(
    some(27, {
      derivative: [undefined, 1, 2],
      robust: [undefined, true],
      adjust: [undefined, 0.6],
      interval: [undefined, 0.9],
      weights,
    }),
  );
  inTurn(cross({ interval: INTERVALS }));
  on(["serial"], [{ correlation: "none", interval: 0.95 }]);
  on(["missing"], [{ points: 7 }, { at: "data" }, { at: [5, -0.5, 2, 10.5], interval: 0.9 }]);
  on(["dates"], [{ derivative: 1, per: "week", interval: 0.9 }]);
  on(["large"], [{ robust: true, weights: "relative" }, { at: "data" }]);

  const summaries = casesOf(add, fromSummary, "Summary");
  summaries.inTurn(cross({ degree: [undefined, 1], interval: [undefined, 0.95], weights }));
  summaries.on(["large"], [{ interval: 0.95 }, { derivative: 1 }]);

  const rows = table(200);
  add("smoothGroups", () =>
    smoothGroups([...rows, { a: 1, y: 2, region: "lone" }], { x: "a", y: "y", by: "region", interval: 0.9 }),
  );
  for (const options of [{ x: ["a", "b", "region"] }, { x: ["a", "date"], weights: "weight", adjust: 1.5 }]) {
    add(label("additive", options), () => {
      const model = additive(rows, { y: "y", ...options });
      try {
        return { ...model, predictors: undefined, predict: model.predict(table(12, 21)) };
      } finally {
        model.dispose();
      }
    });
  }
});
