import * as kernreg from "kernreg";
import { column } from "../../web/support/numbers.js";
import { makeRows } from "../../web/support/shapes.js";
import { checkClose } from "../support/checks.js";
import { timeR } from "../support/peers.js";
import { time } from "../support/timing.js";

const ROWS = 10_000;

function rowsWithJump() {
  const { x, y } = makeRows("random", ROWS);
  return { x, y: y.map((value, row) => value + (x[row] >= 0.4 ? 1 : 0)) };
}

function jumpJob(name, breaks) {
  return {
    name: `${name}, n = 10,000`,
    peer: "mgcv `gam`, a smooth on each side of a known break",
    target: 2,
    async run() {
      const { x, y } = rowsWithJump();
      const ours = time(() => kernreg.smooth(x, y, { breaks, interval: 0.95 }));
      const peer = await timeR({
        packages: ["mgcv"],
        data: { x, y },
        setup: `side <- factor(x >= 0.4)`,
        call: `gam(y ~ side + s(x, by = side, bs = "cr"), method = "REML")`,
        results: { size: "diff(predict(value, data.frame(x = 0.4, side = levels(side))))" },
      });
      const sizes = ours.value.jumps.map(({ size }) => size);
      const check = checkClose(sizes, peer.value.size, { tolerance: 0.1, against: "the peer" });
      return { ours: ours.ms, peer: peer.ms, check };
    },
  };
}

const difference = {
  name: "`difference`, n = 10,000",
  peer: "mgcv `gam`, with a difference smooth",
  target: 2,
  async run() {
    const { x, y: shared } = makeRows("random", ROWS);
    const group = column(ROWS, (row) => row % 2);
    const y = shared.map((value, row) => value + group[row] * x[row] ** 2);
    const ours = time(() =>
      kernreg.difference({ x, y, group }, { by: "group", groups: [1, 0], x: "x", y: "y" }),
    );
    const peer = await timeR({
      packages: ["mgcv"],
      data: { x, y, group, grid: ours.value.x },
      call: `gam(y ~ s(x, bs = "cr") + s(x, by = group, bs = "cr"), method = "REML")`,
      results: { y: `predict(value, data.frame(x = grid, group = 1), type = "terms")[, 2]` },
    });
    const check = checkClose(ours.value.y, peer.value.y, { tolerance: 0.15, against: "the peer" });
    return { ours: ours.ms, peer: peer.ms, check };
  },
};

export default [jumpJob("A jump and its band", [0.4]), jumpJob('`breaks: "auto"`', "auto"), difference];
