import * as kernreg from "kernreg";
import { standardDeviation } from "../../web/support/numbers.js";
import { makeRows } from "../../web/support/shapes.js";
import { checkClose } from "../support/checks.js";
import { importPeer, timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

const SPAN = 0.3;

function timeRLowess({ x, y }, { robust, delta }, plan) {
  return timeR({
    data: { x, y },
    call: `lowess(x, y, f = ${SPAN}, iter = ${robust}, delta = ${delta})`,
    results: { inInputOrder: "value$y[rank(x, ties.method = 'first')]" },
    plan,
  });
}

function checkAgainstR(rows, ours, fromR, tolerance) {
  const scale = standardDeviation(rows.y);
  return checkClose(ours.value.y, fromR.value.inInputOrder, { tolerance, scale, against: "R" });
}

const besideD3 = {
  name: "`lowess`, n = 10,000, 2 reweightings",
  peer: "d3-regression",
  target: 30,
  async run() {
    const { regressionLoess } = await importPeer("d3-regression");
    const rows = makeRows("random", 1e4);
    const ours = time(() => kernreg.lowess(rows.x, rows.y, { span: SPAN, robust: 2 }));
    const pairs = Array.from(rows.x, (x, row) => [x, rows.y[row]]);
    const peer = time(() => regressionLoess().bandwidth(SPAN)(pairs));
    const fromR = await timeRLowess(rows, { robust: 2, delta: 0 }, { batches: 1 });
    return { ours: ours.ms, peer: peer.ms, check: checkAgainstR(rows, ours, fromR, 1e-6) };
  },
};

/** R always runs with its default `delta`: its exact fit of a million rows would take an hour. */
function besideR({ name, delta, target, tolerance }) {
  return {
    name,
    peer: "R `lowess` (interpolated)",
    target,
    async run() {
      const rows = makeRows("random", 1e6);
      const ours = time(() => kernreg.lowess(rows.x, rows.y, { span: SPAN, robust: 3, delta }));
      const peer = await timeRLowess(rows, { robust: 3, delta: 0.01 });
      return { ours: ours.ms, peer: peer.ms, check: checkAgainstR(rows, ours, peer, tolerance) };
    },
  };
}

export default [
  besideD3,
  // The tolerance is R's interpolation error, delta² max|m''| / 8, in units of sd(y).
  besideR({ name: "`lowess`, exact, n = 1,000,000", delta: 0, target: 1, tolerance: 7e-4 }),
  besideR({
    name: "`lowess`, R's `delta`, n = 1,000,000",
    delta: 0.01,
    target: 5,
    tolerance: 1e-6,
  }),
];
