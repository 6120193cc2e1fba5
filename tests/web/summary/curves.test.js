import { smooth } from "kernreg";
import { Summary } from "kernreg/summary";
import { describe, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { column, evenGrid, mean, standardDeviation } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { referenceCurve } from "../support/reference.js";
import { makeRows, shapeNames } from "../support/shapes.js";

const { x, y } = makeRows("random", 20_000);
const sd = standardDeviation(y);
const summary = new Summary({ resolution: 0.005 }).add(x, y);

describe("a Gaussian fit is the rows' own", () => {
  test.each(shapeNames)("%s: chunked, merged in any order and stored", (shape) => {
    const rows = makeRows(shape, 3000);
    const random = createRandom(2);
    const weights = column(3000, () => random.uniform(0.1, 5));
    const resolution = rows.unit / 100;
    const parts = [0, 1, 2].map(() => new Summary({ resolution }));
    for (let start = 0, end; start < 3000; start = end) {
      end = start + random.integer(1, 400);
      random.pick(parts).add(...[rows.x, rows.y, weights].map((values) => values.subarray(start, end)));
    }
    const merged = Summary.fromJSON(JSON.stringify(parts[2].merge(parts[0].toJSON()).merge(parts[1])));
    expect(merged.n).toBe(3000);

    // A curve near 1e9 is itself rounded to 1e-7.
    const tolerance = Math.max(1e-8 * standardDeviation(rows.y), 2 ** -52 * Math.abs(mean(rows.y)));
    for (const degree of [0, 1]) {
      for (const cells of [3, 20, 1000]) {
        const options = { degree, bandwidth: cells * resolution };
        const expected = smooth(rows.x, rows.y, { ...options, weights, algorithm: "direct" });
        const curve = merged.smooth(options);
        expect(curve.x).toEqual(expected.x);
        expectClose(curve.y, expected.y, tolerance, JSON.stringify(options));
      }
    }
  });

  test.each([{ degree: 2 }, { degree: 3 }, { degree: 2, derivative: 1 }])(
    "%j, against the high-precision sum",
    (given) => {
      const options = { ...given, bandwidth: 0.015, at: [0, 0.31, 0.999] };
      expectClose(summary.smooth(options).y, referenceCurve({ x, y }, options.at, options), 1e-8 * sd);
    },
  );

  test("one far-off x costs one cell, and one wild y harms no other cell", () => {
    const more = Summary.fromJSON(summary.toJSON()).add([1e300, -1e15, 5], [1, 2, 1e50]);
    expect(more.size).toBe(summary.size + 3);
    const options = { bandwidth: 0.02, at: [0.2, 0.7] };
    expectClose(more.smooth(options).y, summary.smooth(options).y, 1e-12);
  });
});

test.each([
  ["epanechnikov", 8, 1e-3],
  ["epanechnikov", 32, 1e-4],
  ["tricube", 8, 1e-3],
  ["uniform", 32, 2e-3],
])("%s over %d cells is within the manual's %d sd", (kernel, cells, error) => {
  const options = { kernel, bandwidth: cells * 0.005 };
  expectClose(summary.smooth(options).y, smooth(x, y, options).y, error * sd);
});

describe("what is chosen from the data is close to what the rows give", () => {
  const random = createRandom(3);
  const uneven = column(x.length, () => Math.exp(random.normal()));
  const precise = x.map(
    (value, i) => Math.sin(2 * Math.PI * value) + (0.3 * random.normal()) / Math.sqrt(uneven[i]),
  );
  const quiet = x.map((value) => Math.sin(2 * Math.PI * value) + 0.002 * random.normal());
  const counts = column(x.length, () => random.integer(1, 4));

  test.each([
    ["the default curve", y, {}, {}],
    ["its slope", y, {}, { derivative: 1 }],
    ["little noise on a steep curve", quiet, {}, {}],
    ["precision weights", precise, { weights: uneven }, {}],
    ["an automatic local line", y, {}, { degree: 1 }],
    ["the plug-in", y, {}, { bandwidth: "plugin" }],
    ["a span", y, {}, { span: 0.3 }],
    ["a bootstrap band", y, {}, { degree: 1, interval: { method: "bootstrap", kind: "simultaneous" } }],
    ["a prediction interval", y, {}, { interval: { kind: "prediction" } }],
  ])("%s", (_, values, { weights }, given) => {
    const options = { interval: 0.95, at: evenGrid(0.02, 0.98, 49), ...given };
    const curve = new Summary({ resolution: 0.002 }).add(x, values, weights).smooth(options);
    const expected = smooth(x, values, { ...options, weights });
    const width = ({ lower, upper }) => mean(upper) - mean(lower);
    expectClose(curve.y, expected.y, mean(expected.se));
    expect(Math.abs(width(curve) / width(expected) - 1)).toBeLessThan(0.1);
  });

  // A cell does not know how its rows' noise goes with their weights, so its estimate is the rougher.
  test("sampling weights", () => {
    const ratios = column(7, (seed) => {
      const rows = makeRows("random", x.length, seed + 1);
      const curve = new Summary({ resolution: 0.002 }).add(rows.x, rows.y, uneven).smooth({ interval: 0.95 });
      return mean(curve.se) / mean(smooth(rows.x, rows.y, { weights: uneven, interval: 0.95 }).se);
    });
    expectClose(
      ratios,
      ratios.map(() => 1),
      0.3,
    );
    expect(Math.abs(ratios.sort()[3] - 1)).toBeLessThan(0.1);
  });

  test("frequencies count as repeated rows", () => {
    const repeat = (values) => [...values].flatMap((value, i) => Array(counts[i]).fill(value));
    const counted = new Summary({ resolution: 0.005, weightType: "frequency" }).add(x, y, counts);
    const repeated = new Summary({ resolution: 0.005 }).add(repeat(x), repeat(y));
    const curve = counted.smooth({ interval: 0.95 });
    expectClose(curve.upper, repeated.smooth({ interval: 0.95 }).upper);
    expectClose(curve.y, smooth(x, y, { weights: counts }).y, 2 * mean(curve.se));
  });

  test.each([{}, { degree: 1 }])(
    "noise that is correlated within a cell is not taken for curve: %j",
    (given) => {
      const times = evenGrid(0, 1, 100_000);
      let noise = 0;
      const series = times.map(
        (t) => Math.sin(2 * Math.PI * t) + (noise = 0.9 * noise + 0.2 * random.normal()),
      );
      const options = { ...given, interval: 0.95 };
      const curve = new Summary({ resolution: 0.002 }).add(times, series).smooth(options);
      const expected = smooth(times, series, options);
      expectClose([curve.bandwidth / expected.bandwidth, mean(curve.se) / mean(expected.se)], [1, 1], 0.25);
    },
  );

  test("cells of one x each lose nothing", () => {
    const tied = makeRows("tied", 2000);
    const curve = new Summary({ resolution: 0.01 }).add(tied.x, tied.y).smooth({ interval: 0.95 });
    expectClose(curve.upper, smooth(tied.x, tied.y, { interval: 0.95 }).upper);
  });
});

describe("a bandwidth too fine for the cells", () => {
  test("is refused, with what would work", () => {
    expectRefusal(() => summary.smooth({ bandwidth: 0.006 }), "invalid-option", /least 0.015/, /most 0.002/);
    expectRefusal(() => summary.smooth({ bandwidth: 0.02, adjust: 1e-300 }), "invalid-option", /too fine/);
    expectRefusal(
      () => summary.smooth({ bandwidth: 0.02, kernel: "tricube" }),
      "invalid-option",
      /least 0.04/,
    );
    expectRefusal(() => summary.smooth({ neighbors: 3 }), "invalid-option", /least 0.04/);
    expect(summary.smooth({ neighbors: 3, bandwidth: 0.04 }).bandwidth).toBe(0.04);
  });

  test("is widened, with a warning, if a selector found it", () => {
    const curve = new Summary({ resolution: 0.02 }).add(x, y).smooth({ degree: 1 });
    expect(curve.bandwidth).toBeCloseTo(0.06, 10);
    expect(curve.warnings.join()).toMatch(/widened to 0.06/);
  });
});

test.each([
  [[1], [2]],
  [
    [1, 1.001],
    [2, 2],
  ],
  [
    [1, 1, 9],
    [2, 2, 2],
  ],
])("x = %j has a curve", (xs, ys) => {
  const few = new Summary({ resolution: 0.1 }).add(xs, ys);
  for (const options of [{}, { degree: 1 }, { kernel: "tricube" }]) {
    expectClose(few.smooth({ ...options, points: 5 }).y, [2, 2, 2, 2, 2]);
  }
});
