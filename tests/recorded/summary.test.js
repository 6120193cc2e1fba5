// A Summary's cells, and its textbook curves.
import { Summary } from "kernreg/summary";
import { casesOf, cross, KERNELS, SELECTORS, some } from "./support/grid.js";
import { matchRecorded } from "./support/recording.js";

function summarise(x, y, { weights, weightType, resolution = 0.05, ...options }) {
  const half = Math.floor(x.length / 2);
  const part = (from, to) =>
    new Summary({ resolution, weightType }).add(
      x.slice(from, to),
      y.slice(from, to),
      weights?.slice(from, to),
    );
  const [first, second] = [part(0, half), part(half)];
  const whole = Summary.fromJSON(JSON.stringify(first.merge(second)));
  try {
    return { size: whole.size, means: whole.means(), ...whole.smooth(options) };
  } finally {
    for (const summary of [first, second, whole]) summary.dispose();
  }
}

matchRecorded(import.meta.url, (add) => {
  const { on, inTurn } = casesOf(add, summarise);
  const weights = [undefined, "relative", "frequency"];
  inTurn(some(18, { kernel: KERNELS, degree: [0, 1, 2, 3], bandwidth: [1.2], weights }));
  inTurn([...cross({ bandwidth: SELECTORS }), { span: 0.4 }, { bandwidth: 1, derivative: 1 }]);
  on(["large"], [{ bandwidth: 0.3 }, { bandwidth: "cv" }]);
  on(["dates"], [{ resolution: "2 days", bandwidth: "2 weeks", derivative: 1, per: "week" }]);
});
