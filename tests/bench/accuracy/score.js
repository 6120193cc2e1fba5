import { readFileSync } from "node:fs";
import { smooth, Smoother } from "kernreg";
import { mean } from "../../web/support/numbers.js";
import { baselinePath, samplesOf, scenariosOf } from "./suites.js";

/** A scenario's true curve has its cycles in it. */
const WHOLE_CURVE = { season: "none" };

/** Coverage needs no peer, so it is measured on more samples. */
const COVERAGE_REPLICATES = 100;

export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

function squaredError({ x, y, at, truth }) {
  return mean(smooth(x, y, { ...WHOLE_CURVE, at }).y.map((value, i) => (value - truth[i]) ** 2));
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

/** Whether each of `values` lies in the interval, as 1 or 0. */
const inside = ({ lower, upper }, values) =>
  values.map((value, i) => Number(lower[i] <= value && value <= upper[i]));

/** How one sample's intervals do: on the true curve, and on the rows of a `fresh` sample. */
function judge({ x, y, at, truth }, fresh, method, options) {
  // The three kinds share one fit.
  const smoother = new Smoother(x, y);
  const band = (kind, where) =>
    smoother.smooth({ ...WHOLE_CURVE, ...options, at: where, interval: { kind, method } });
  try {
    const pointwise = band("pointwise", at);
    return {
      pointwise: mean(inside(pointwise, truth)),
      simultaneous: Math.min(...inside(band("simultaneous", at), truth)),
      prediction: mean(inside(band("prediction", fresh.x), fresh.y)),
      width: mean(pointwise.upper.map((limit, i) => limit - pointwise.lower[i])),
    };
  } finally {
    smoother.dispose();
  }
}

/** How often each kind of 95% interval covers, and the pointwise one's width over mgcv's with 40 knots. */
export async function scoreIntervals(suite, method = "analytic", options = {}) {
  const baseline = JSON.parse(readFileSync(baselinePath(suite), "utf8"));
  return (await scenariosOf(suite)).map((scenario) => {
    const samples = samplesOf(scenario, COVERAGE_REPLICATES);
    const scores = samples.map((sample, index) =>
      judge(sample, samples[(index + 1) % samples.length], method, options),
    );
    const average = (key) => mean(scores.map((score) => score[key]));
    return {
      id: scenario.id,
      pointwise: average("pointwise"),
      simultaneous: average("simultaneous"),
      prediction: average("prediction"),
      width: average("width") / baseline[scenario.id]["gam.k40"].width,
    };
  });
}
