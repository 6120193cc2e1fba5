import { regress } from "kernreg/multivariate";
import { coreset } from "kernreg/summary";
import {
  errorInSd,
  everywhere,
  makePoints,
  makeSurface,
  mapColumns,
} from "../../web/multivariate/support.js";
import { checkClose } from "../support/checks.js";
import { time } from "../support/timing.js";

const POINTS = 200;

/** Both models are fitted and warm; `perCall` locations are asked for at a time. */
function queries({ dimension, h, cellWidth, perCall }) {
  return {
    name: `${POINTS} queries, ${perCall} a call, n = 1,000,000, ${dimension} predictors, h = ${h}, cells of ${cellWidth} h`,
    peer: "`regress` on all the rows",
    target: 100,
    run() {
      const { X, y } = makeSurface(1e6, dimension);
      const bandwidth = everywhere(X, h);
      const made = time(() => coreset(X, y, { bandwidth, cellWidth }), { batches: 2 });
      const set = made.value;
      const points = makePoints(POINTS, dimension);
      const calls = Array.from({ length: POINTS / perCall }, (_, k) =>
        mapColumns(points, (values) => values.subarray(k * perCall, (k + 1) * perCall)),
      );
      const timeQueries = (model) => {
        model.predict(calls[0]);
        return time(() => calls.flatMap((call) => [...model.predict(call)]));
      };

      const ours = timeQueries(regress(set.X, set.y, { bandwidth, weights: set.weights }));
      const peer = timeQueries(regress(X, y, { bandwidth }));
      const error = checkClose([errorInSd(ours.value, peer.value, y)], [0], {
        tolerance: 0.03,
        against: "the full fit",
      });
      return {
        ours: ours.ms,
        peer: peer.ms,
        check: `${error}; ${set.y.length} rows, made in ${made.ms.toFixed(0)} ms`,
      };
    },
  };
}

export default [
  queries({ dimension: 2, h: 0.05, cellWidth: 0.5, perCall: 1 }),
  queries({ dimension: 2, h: 0.02, cellWidth: 1, perCall: 1 }),
  queries({ dimension: 2, h: 0.02, cellWidth: 0.5, perCall: 1 }),
  queries({ dimension: 4, h: 0.2, cellWidth: 0.5, perCall: POINTS }),
  // In up to three predictors, many locations share one pass over the full data, which leaves less to gain.
  queries({ dimension: 3, h: 0.1, cellWidth: 0.5, perCall: POINTS }),
  queries({ dimension: 2, h: 0.05, cellWidth: 0.5, perCall: POINTS }),
];
