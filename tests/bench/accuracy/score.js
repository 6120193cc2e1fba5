import { readFileSync } from "node:fs";
import { smooth } from "kernreg";
import { mean } from "../../web/support/numbers.js";
import { baselinePath, samplesOf, scenariosOf } from "./suites.js";

/** Coverage needs no peer, so it is measured on more samples. */
const COVERAGE_REPLICATES = 100;

export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

function squaredError({ x, y, at, truth }) {
  return mean(smooth(x, y, { at }).y.map((value, i) => (value - truth[i]) ** 2));
}

/** Our error in each scenario over that of its best peer. A peer that ever failed cannot be the best. */
export async function scoreErrors(suite) {
  const baseline = JSON.parse(readFileSync(baselinePath(suite), "utf8"));
  return (await scenariosOf(suite)).map((scenario) => {
    const peers = baseline[scenario.id];
    const reliable = Object.keys(peers).filter((name) => peers[name].failures === 0);
    const [best] = reliable.sort((a, b) => peers[a].mse - peers[b].mse);
    const ratio = mean(samplesOf(scenario).map(squaredError)) / peers[best].mse;
    return { id: scenario.id, best, ratio, mgcvRatio: peers["gam.k40"].mse / peers[best].mse };
  });
}

/** Whether each of `values` lies in the interval, as 1 or 0, and the interval's mean width. */
function judge({ x, y }, at, values, options) {
  const { lower, upper } = smooth(x, y, { ...options, at });
  const inside = values.map((value, i) => Number(lower[i] <= value && value <= upper[i]));
  return { inside, width: mean(upper.map((limit, i) => limit - lower[i])) };
}

/** How often each kind of 95% interval covers, and the pointwise one's width over mgcv's with 40 knots. */
export async function scoreIntervals(suite, method = "analytic", options = {}) {
  const baseline = JSON.parse(readFileSync(baselinePath(suite), "utf8"));
  return (await scenariosOf(suite)).map((scenario) => {
    const samples = samplesOf(scenario, COVERAGE_REPLICATES);
    const ofCurve = (kind) =>
      samples.map((sample) =>
        judge(sample, sample.at, sample.truth, { ...options, interval: { kind, method } }),
      );
    const pointwise = ofCurve("pointwise");
    const predictions = samples.map((sample, index) => {
      const fresh = samples[(index + 1) % samples.length];
      return judge(sample, fresh.x, fresh.y, { ...options, interval: { kind: "prediction", method } });
    });
    return {
      id: scenario.id,
      pointwise: mean(pointwise.map(({ inside }) => mean(inside))),
      simultaneous: mean(ofCurve("simultaneous").map(({ inside }) => Math.min(...inside))),
      prediction: mean(predictions.map(({ inside }) => mean(inside))),
      width: mean(pointwise.map(({ width }) => width)) / baseline[scenario.id]["gam.k40"].width,
    };
  });
}
