// A prepared Smoother: what a slider costs, and what the preparation holds.
import { Smoother } from "kernreg";
import { column } from "../../web/support/numbers.js";
import { createRandom } from "../../web/support/random.js";
import { makeRows } from "../../web/support/shapes.js";
import { checkExact } from "../support/checks.js";
import { BANDWIDTH, LOCPOLY, timeLocpoly } from "../support/locpoly.js";
import { time } from "../support/timing.js";

/** Every call has a bandwidth that no earlier one had, so that no cache can answer it. */
function timeNewBandwidth(rows, kernel) {
  const smoother = new Smoother(rows.x, rows.y);
  const options = { kernel, bandwidth: BANDWIDTH };
  smoother.smooth(options);
  const { ms, value } = time(() => {
    options.bandwidth *= 1 + 1e-6;
    return smoother.smooth(options);
  });
  smoother.dispose();
  return { ms, check: checkExact(rows, value, options, { points: 3 }) };
}

function newBandwidthJobs(kernel, title) {
  return [
    {
      name: `New bandwidth, ${title}, n = 10,000,000`,
      peer: LOCPOLY,
      target: 200,
      async run() {
        const rows = makeRows("random", 1e7);
        const { ms, check } = timeNewBandwidth(rows, kernel);
        return { ours: ms, peer: (await timeLocpoly(rows)).ms, check };
      },
    },
    {
      name: `New bandwidth, ${title}, ten times the rows`,
      peer: "ours at n = 1,000,000",
      target: 0.5,
      run() {
        const small = timeNewBandwidth(makeRows("random", 1e6), kernel);
        const large = timeNewBandwidth(makeRows("random", 1e7), kernel);
        return { ours: large.ms, peer: small.ms, check: large.check };
      },
    },
  ];
}

function peakMemory(title, weighted) {
  return {
    name: `Peak memory of a Smoother with bands, ${title}, n = 4,000,000`,
    peer: "the limit",
    target: 1,
    unit: "bytes a row",
    run() {
      const n = 4e6;
      const random = createRandom(1);
      // No scratch columns here: one freed during the measurement would hide some of our growth.
      const x = column(n, () => random.uniform());
      const y = x.map((value) => Math.sin(2 * Math.PI * value) + 0.3 * random.normal());
      const weights = weighted ? x.map(() => random.uniform(0.5, 2)) : undefined;
      const residentBefore = process.memoryUsage.rss();

      const smoother = new Smoother(x, y, { weights });
      smoother.smooth({ bandwidth: BANDWIDTH, kernel: "epanechnikov" });
      smoother.smooth({ interval: 0.95 });
      const curve = smoother.smooth({ bandwidth: BANDWIDTH, interval: 0.95 });
      const growth = 1024 * process.resourceUsage().maxRSS - residentBefore;
      const check = checkExact({ x, y, weights }, curve, { bandwidth: BANDWIDTH }, { points: 3 });
      return { ours: growth / n, peer: 64, check };
    },
  };
}

export default [
  ...newBandwidthJobs("gaussian", "Gaussian"),
  ...newBandwidthJobs("epanechnikov", "Epanechnikov"),
  peakMemory("unweighted", false),
  peakMemory("weighted", true),
];
