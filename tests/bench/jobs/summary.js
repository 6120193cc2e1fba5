// A Summary: what streaming rows into one costs, and a slider on the result.
import { Smoother } from "kernreg";
import { Summary } from "kernreg/summary";
import { makeRows } from "../../web/support/shapes.js";
import { checkExact } from "../support/checks.js";
import { BANDWIDTH, LOCPOLY, timeLocpoly } from "../support/locpoly.js";
import { time } from "../support/timing.js";

const CHUNK_ROWS = 50_000;
const RESOLUTION = BANDWIDTH / 4;

/** Streams a million generated rows over and over, so that the exact curve of them all is known. */
function stream(count) {
  const rows = makeRows("random", 1e6);
  const summary = new Summary({ resolution: RESOLUTION });
  const before = process.cpuUsage();
  while (summary.n < count) {
    const start = summary.n % 1e6;
    summary.add(rows.x.subarray(start, start + CHUNK_ROWS), rows.y.subarray(start, start + CHUNK_ROWS));
  }
  const options = { bandwidth: BANDWIDTH };
  const curve = summary.smooth(options);
  const { user, system } = process.cpuUsage(before);
  const peakMegabytes = process.resourceUsage().maxRSS / 1024;
  const check = checkExact(rows, curve, options, { points: 3, tolerance: 1e-8 });
  return { summary, nsPerRow: (1000 * (user + system)) / count, peakMegabytes, check };
}

function timeSlider(prepared, options) {
  let adjust = 1;
  prepared.smooth(options);
  return time(() => prepared.smooth({ ...options, adjust: (adjust *= 1 + 1e-6) })).ms;
}

function sliderJob(title, options) {
  return {
    name: `Slider on a summary of 100,000,000 rows, ${title}`,
    peer: "a Smoother of 10,000 rows",
    target: 1,
    run() {
      const { summary, check } = stream(1e8);
      const { x, y } = makeRows("random", 1e4);
      return { ours: timeSlider(summary, options), peer: timeSlider(new Smoother(x, y), options), check };
    },
  };
}

export default [
  {
    name: "Streaming 1,000,000,000 rows",
    peer: `${LOCPOLY}, n = 10,000,000`,
    target: 2,
    unit: "ns a row",
    async run() {
      const { nsPerRow, check } = stream(1e9);
      return { ours: nsPerRow, peer: (await timeLocpoly(makeRows("random", 1e7))).ms / 10, check };
    },
  },
  {
    name: "Peak memory of the process, streaming 1,000,000,000 rows",
    peer: "the limit",
    target: 1,
    unit: "MB",
    run() {
      const { peakMegabytes, check } = stream(1e9);
      return { ours: peakMegabytes, peer: 200, check };
    },
  },
  sliderJob("Gaussian", { bandwidth: BANDWIDTH }),
  sliderJob("default curve", {}),
];
