// Periodic and monotone curves beside mgcv and scam, and densities within bounds.
import { readFileSync } from "node:fs";
import { density, smooth } from "kernreg";
import { mean } from "../../web/support/numbers.js";
import { makeRows } from "../../web/support/shapes.js";
import { geometricMean } from "../accuracy/score.js";
import { baselinePath, samplesOf, scenariosOf } from "../accuracy/suites.js";
import { timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

const ERROR_LIMIT = 0.9;
const WORST_LIMIT = 1.25;
const COVERAGE = [0.92, 0.98];

function scoreScenario(scenario, options, peer) {
  const family = /^(binomial|poisson)/.exec(scenario.id)?.[0];
  const scores = samplesOf(scenario).map(({ x, y, at, truth }) => {
    const curve = smooth(x, y, { ...options, family, at, interval: 0.95 });
    return {
      error: mean(truth.map((value, i) => (curve.y[i] - value) ** 2)),
      coverage: mean(truth.map((value, i) => Number(curve.lower[i] <= value && value <= curve.upper[i]))),
    };
  });
  const error = mean(scores.map((score) => score.error));
  return {
    id: scenario.id,
    ratio: error / peer.k10.mse,
    ratioAt20: error / peer.k20.mse,
    coverage: mean(scores.map((score) => score.coverage)),
  };
}

function errorJob(suite, options, peer) {
  return {
    name: `Error of \`${suite}\` over ${peer}`,
    peer: "The limit",
    target: 1,
    unit: "×",
    async run() {
      const baseline = JSON.parse(readFileSync(baselinePath(suite), "utf8"));
      const rows = (await scenariosOf(suite)).map((scenario) =>
        scoreScenario(scenario, options, baseline[scenario.id]),
      );
      const summary = (key) => {
        const worst = rows.reduce((a, b) => (b[key] > a[key] ? b : a));
        return { mean: geometricMean(rows.map((row) => row[key])), worst: worst[key], id: worst.id };
      };
      const [at10, at20] = [summary("ratio"), summary("ratioAt20")];
      const coverage = mean(rows.map((row) => row.coverage));
      const check =
        `worst ${at10.worst.toFixed(2)}, on ${at10.id}; with 20 knots ${at20.mean.toFixed(2)}, ` +
        `worst ${at20.worst.toFixed(2)}; covers ${(100 * coverage).toFixed(1)}%`;
      if (at10.worst > WORST_LIMIT || coverage < COVERAGE[0] || coverage > COVERAGE[1])
        throw new Error(check);
      return { ours: at10.mean, peer: ERROR_LIMIT, check };
    },
  };
}

/** The jobs that need no R, which `npm test` runs too. */
export const accuracyJobs = [
  errorJob("period", { period: 1 }, "mgcv's"),
  errorJob("monotone", { monotone: "increasing" }, "scam's"),
];

function speedJob({ name, truth, options, target, peer, ...program }) {
  return {
    name,
    peer,
    target,
    async run() {
      const { x, y: wavy } = makeRows("random", 1e4);
      const y = wavy.map((value, row) => value - Math.sin(2 * Math.PI * x[row]) + truth(x[row]));
      const ours = time(() => smooth(x, y, { ...options, interval: 0.95 }));
      const theirs = await timeR({
        ...program,
        data: { x, y },
        setup: "grid <- data.frame(x = 0:400 / 400)",
      });
      const error = Math.sqrt(mean(ours.value.y.map((value, i) => (value - truth(ours.value.x[i])) ** 2)));
      if (!(error < 0.02)) throw new Error(`${error} from the true curve`);
      return { ours: ours.ms, peer: theirs.ms, check: `${error.toPrecision(2)} from the true curve` };
    },
  };
}

const boundedDensity = {
  name: "`density` with `bounds`, n = 1,000,000",
  peer: "R's `density`, with no correction",
  target: 1,
  async run() {
    const x = makeRows("random", 1e6).x.map((value) => -Math.log1p(-value));
    const ours = time(() => density(x, { bounds: [0, null], points: 512 }));
    const theirs = await timeR({ data: { x }, call: "density(x, from = 0)" });
    if (!(Math.abs(ours.value.y[0] - 1) < 0.03)) throw new Error(`${ours.value.y[0]} at 0, for a true 1`);
    return { ours: ours.ms, peer: theirs.ms, check: `${ours.value.y[0].toFixed(3)} at 0, for a true 1` };
  },
};

export default [
  ...accuracyJobs,
  speedJob({
    name: "`period` with a band, n = 10,000",
    truth: (x) => Math.exp(Math.sin(2 * Math.PI * x)),
    options: { period: 1 },
    target: 20,
    peer: "mgcv `gam`, cyclic",
    packages: ["mgcv"],
    call: 'predict(gam(y ~ s(x, bs = "cc"), knots = list(x = 0:1), method = "REML"), grid, se.fit = TRUE)',
  }),
  speedJob({
    name: "`monotone` with a band, n = 10,000",
    truth: (x) => 1 / (1 + Math.exp(6 - 12 * x)),
    options: { monotone: "increasing" },
    target: 100,
    peer: "`scam`",
    environment: "scam",
    packages: ["scam"],
    call: 'predict(scam(y ~ s(x, bs = "mpi")), grid, se.fit = TRUE)',
  }),
  boundedDensity,
];
