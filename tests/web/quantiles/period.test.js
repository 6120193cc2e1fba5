import { quantiles } from "kernreg";
import { test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { column, evenGrid } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

const random = createRandom(1);
const hours = column(3000, () => random.uniform(0, 24));
const scale = (hour) => 2 + Math.sin((hour * Math.PI) / 12);
const waits = hours.map((hour) => -scale(hour) * Math.log(random.uniform()));
const at = evenGrid(0, 24, 25);

test.each([{}, { bandwidth: 1.5 }])(
  "with a period and %j, each level closes up and follows the truth",
  (options) => {
    for (const [level, { y }] of quantiles(hours, waits, {
      ...options,
      levels: [0.5, 0.9],
      period: 24,
      at,
    })) {
      expectClose([y[0]], [y[24]], 1e-6);
      expectClose(
        y.map((value, i) => value / (-scale(at[i]) * Math.log(1 - level))),
        at.map(() => 1),
        0.25,
      );
    }
  },
);

test("whole periods of x change nothing", () => {
  const later = hours.map((hour, row) => hour + 24 * (row % 5));
  const medianOf = (x) => quantiles(x, waits, { levels: [0.5], period: 24, at }).get(0.5).y;
  expectClose(medianOf(later), medianOf(hours), 1e-3);
});
