import * as kernreg from "kernreg";
import { mean, spreadIndices, standardDeviation, take } from "../../web/support/numbers.js";
import { makeRows } from "../../web/support/shapes.js";
import { checkClose } from "../support/checks.js";
import { BANDWIDTH } from "../support/locpoly.js";
import { timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

const gasserMuller = {
  name: "Gasser–Müller, n = 100,000",
  peer: "lokern `glkerns`",
  target: 3,
  async run() {
    const { x, y } = makeRows("random", 1e5);
    const options = { estimator: "gasser-muller", kernel: "epanechnikov", bandwidth: BANDWIDTH };
    const ours = time(() => kernreg.smooth(x, y, options));
    // Given the variance, glkerns does not spend time estimating it.
    const peer = await timeR({
      packages: ["lokern"],
      data: { x, y, grid: ours.value.x },
      call: `glkerns(x, y, x.out = grid, bandwidth = ${BANDWIDTH}, is.rand = FALSE, sig = 0.09)`,
      results: { y: "value$est" },
    });
    // The two correct the ends differently, and glkerns does not merge tied x.
    const interior = (values) => values.subarray(10, -10);
    const check = checkClose(interior(ours.value.y), interior(peer.value.y), {
      tolerance: 1e-3,
      scale: standardDeviation(y),
      against: "the peer",
    });
    return { ours: ours.ms, peer: peer.ms, check };
  },
};

function plainDensity(x, x0) {
  const heights = x.map((value) => Math.exp(-0.5 * ((value - x0) / BANDWIDTH) ** 2));
  return mean(heights) / (BANDWIDTH * Math.sqrt(2 * Math.PI));
}

const density = {
  name: "`density`, n = 1,000,000",
  peer: "KernSmooth `bkde` (binned)",
  target: 1,
  async run() {
    const { x } = makeRows("random", 1e6);
    const ours = time(() => kernreg.density(x, { bandwidth: BANDWIDTH }));
    const peer = await timeR({
      packages: ["KernSmooth"],
      data: { x },
      call: `bkde(x, bandwidth = ${BANDWIDTH})`,
    });
    const indices = spreadIndices(ours.value.x.length, 9);
    const expected = take(ours.value.x, indices).map((x0) => plainDensity(x, x0));
    const check = checkClose(take(ours.value.y, indices), expected, {
      tolerance: 1e-9,
      against: "exact",
    });
    return { ours: ours.ms, peer: peer.ms, check };
  },
};

export default [gasserMuller, density];
