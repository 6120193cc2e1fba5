// The call with no options, beside the automatic smoothers of R.
import { smooth } from "kernreg";
import { mean } from "../../web/support/numbers.js";
import { makeRows } from "../../web/support/shapes.js";

import { timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

/** The root mean square error from the sine that the rows hide, which should fall with the rows in a cycle. */
function checkTruth({ x, y, n }, cycles = 1) {
  const error = Math.sqrt(mean(y.map((value, i) => (value - Math.sin(2 * Math.PI * cycles * x[i])) ** 2)));
  const most = 2 * Math.sqrt(cycles / n);
  if (!(error <= most)) throw new Error(`${error} from the true curve, where ${most} is allowed`);
  return `${error.toPrecision(2)} from the true curve`;
}

const GAM = {
  peer: "mgcv `gam` with `se.fit`",
  packages: ["mgcv"],
  setup: "grid <- data.frame(x = seq(min(x), max(x), length.out = 401))",
  call: 'predict(gam(y ~ s(x, bs = "cs"), method = "REML"), grid, se.fit = TRUE)',
};

const DPILL = {
  peer: "KernSmooth `dpill`, then `locpoly`",
  packages: ["KernSmooth"],
  call: "locpoly(x, y, bandwidth = dpill(x, y))",
};

function beside({ peer, ...program }, { name, n, options, target }) {
  return {
    name,
    peer,
    target,
    async run() {
      const { x, y } = makeRows("random", n);
      const ours = time(() => smooth(x, y, options));
      const theirs = await timeR({ ...program, data: { x, y } });
      return { ours: ours.ms, peer: theirs.ms, check: checkTruth(ours.value) };
    },
  };
}

const cycles = {
  name: "No options, 300 cycles, n = 1,000,000",
  run() {
    const rows = makeRows("random", 1e6);
    const y = rows.y.map(
      (value, i) => value - Math.sin(2 * Math.PI * rows.x[i]) + Math.sin(600 * Math.PI * rows.x[i]),
    );
    const ours = time(() => smooth(rows.x, y, { points: 4001 }));
    return { ours: ours.ms, check: checkTruth(ours.value, 300) };
  },
};

const band = { interval: 0.95 };

export default [
  beside(DPILL, { name: "No options, n = 1,000,000", n: 1e6, target: 10 }),
  beside(GAM, { name: "No options but a band, n = 100,000", n: 1e5, options: band, target: 100 }),
  beside(GAM, { name: "No options but a band, n = 1,000", n: 1e3, options: band, target: 10 }),
  cycles,
];
