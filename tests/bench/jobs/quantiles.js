// Quantile curves, beside qgam and beside the default curve.
import { quantiles, smooth, Smoother } from "kernreg";
import { drawRows, evenly, lossRatio, TRUTHS } from "../../web/quantiles/support.js";
import { mean } from "../../web/support/numbers.js";
import { timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

function checkLoss(curves, truth) {
  const worst = Math.max(...Array.from(curves.values(), (curve) => lossRatio(curve, truth)));
  if (!(worst < 1.02)) throw new Error(`${worst} times the true quantile's loss`);
  return `at most ${worst.toFixed(4)} times the true quantile's loss`;
}

const MQGAM = {
  environment: "qgam",
  packages: ["qgam"],
  call: "capture.output(mqgam(y ~ s(x), data = data.frame(x, y), qu = c(0.1, 0.5, 0.9)))",
};

const besideQgam = (name) => ({
  name: `Three quantiles, ${name}, n = 10,000`,
  peer: "qgam `mqgam`",
  target: 200,
  async run() {
    const { x, y } = drawRows(TRUTHS[name], 1e4);
    const ours = time(() => quantiles(x, y));
    const theirs = await timeR({ ...MQGAM, data: { x, y } });
    return { ours: ours.ms, peer: theirs.ms, check: checkLoss(ours.value, TRUTHS[name]) };
  },
});

const besideMean = (name) => ({
  name: `Three quantiles, ${name}, n = 1,000,000`,
  peer: "Our default curve",
  target: 0.1,
  run() {
    const { x, y } = drawRows(TRUTHS[name], 1e6);
    const ours = time(() => quantiles(x, y));
    return { ours: ours.ms, peer: time(() => smooth(x, y)).ms, check: checkLoss(ours.value, TRUTHS[name]) };
  },
});

const slider = (n) => ({
  name: `Three quantiles from a Smoother, a new adjust, n = ${n.toLocaleString("en-US")}`,
  run() {
    const { x, y } = drawRows(TRUTHS.fan, n);
    const smoother = new Smoother(x, y);
    smoother.quantiles();
    let step = 0;
    const ours = time(() => smoother.quantiles({ adjust: 0.9 + (step++ % 5) / 21 }));
    smoother.dispose();
    return { ours: ours.ms, check: checkLoss(ours.value, TRUTHS.fan) };
  },
});

const coverage = (kind) => ({
  name: `Coverage of ${kind} 95% bands, n = 1,000`,
  run() {
    const levels = [0.03, 0.5, 0.9, 0.99];
    const options = { levels, at: evenly(25), interval: { kind } };
    const shares = levels.map(() => []);
    let seed = 100;
    for (const truth of Object.values(TRUTHS)) {
      for (let sample = 0; sample < 20; sample++) {
        const { x, y } = drawRows(truth, 1000, ++seed);
        [...quantiles(x, y, options).values()].forEach(({ level, lower, upper }, k) => {
          const holds = options.at.map((x0, i) =>
            Number(lower[i] <= truth(x0, level) && truth(x0, level) <= upper[i]),
          );
          shares[k].push(kind === "pointwise" ? mean(holds) : Math.min(...holds));
        });
      }
    }
    const { x, y } = drawRows(TRUTHS.fan, 1000);
    const check = levels.map((level, k) => `${(100 * mean(shares[k])).toFixed(1)}% at ${level}`).join(", ");
    return { ours: time(() => quantiles(x, y, options)).ms, check };
  },
});

export default [
  ...["fan", "skewed"].map(besideQgam),
  ...["fan", "skewed", "counts"].map(besideMean),
  ...[1e4, 1e6].map(slider),
  ...["pointwise", "simultaneous"].map(coverage),
];
