// A window wider than the data squeezes the rows into a sliver of u, where a truncated expansion of the
// kernel is small beside 1 but not beside the higher powers that a cubic needs.
import { smooth, Smoother } from "kernreg";
import { describe, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { standardDeviation, take } from "../support/numbers.js";
import { referenceCurve } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const bandwidths = Array.from({ length: 28 }, (_, step) => 2 ** (step / 4));

describe.each(["gaussian", "cosine", "tricube"])("a %s window wider than the data", (kernel) => {
  test.each([40, 3000])("is exact for a quadratic and a cubic on %i rows", (n) => {
    const rows = makeRows("random", n);
    const smoother = new Smoother(rows.x, rows.y);
    const tolerance = 1e-9 * standardDeviation(rows.y);
    const ends = [Math.min(...rows.x), Math.max(...rows.x)];
    const endRows = ends.map((end) => rows.x.indexOf(end));
    for (const bandwidth of bandwidths) {
      for (const degree of [2, 3]) {
        const options = { kernel, bandwidth, degree };
        const expected = referenceCurve(rows, ends, options);
        const routes = {
          grid: take(smooth(rows.x, rows.y, options).y, [0, 400]),
          prepared: take(smoother.smooth(options).y, [0, 400]),
          "every row": take(smooth(rows.x, rows.y, { ...options, at: "data" }).y, endRows),
        };
        for (const [route, actual] of Object.entries(routes)) {
          expectClose(actual, expected, tolerance, `${route} ${JSON.stringify(options)}`);
        }
      }
    }
    smoother.dispose();
  });
});

test("a Gaussian cubic is exact where it reaches out of a cluster into a gap", () => {
  const rows = makeRows("clustered", 300, 3716);
  const options = { degree: 3, bandwidth: 0.010204490818730469 };
  const curve = smooth(rows.x, rows.y, options);
  const index = curve.x.findIndex((x) => x > 0.5897);
  const expected = referenceCurve(rows, [curve.x[index]], options);
  expectClose([curve.y[index]], expected, 1e-9 * standardDeviation(rows.y));
});
