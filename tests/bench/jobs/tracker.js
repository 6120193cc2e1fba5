import { smooth, Tracker } from "kernreg";
import { count } from "../../web/causal/support.js";
import { createRandom } from "../../web/support/random.js";
import { checkClose } from "../support/checks.js";
import { timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

const ROWS = 100_000;

function track({ x, y }) {
  const tracker = new Tracker({ keep: 1000, interval: 0.95 }).add(x, y);
  const curve = tracker.curve();
  tracker.dispose();
  return curve;
}

const besideHolt = {
  name: "`Tracker.add`, with a band, n = 100,000",
  peer: "R `HoltWinters`, a level and a slope",
  target: 2,
  async run() {
    const random = createRandom(1);
    const x = Float64Array.from(count(ROWS));
    const y = x.map((row) => Math.sin(row / 300) + 0.3 * random.normal());
    const ours = time(() => track({ x, y }));
    const peer = await timeR({
      data: { y },
      call: "HoltWinters(y, gamma = FALSE)",
      results: { alpha: "value$alpha" },
    });
    const expected = smooth(x, y, { causal: true }).y.slice(-1000);
    return {
      ours: ours.ms,
      peer: peer.ms,
      check: checkClose(ours.value.y, expected, { tolerance: 0, scale: 1, against: "`causal: true`" }),
    };
  },
};

export default [besideHolt];
