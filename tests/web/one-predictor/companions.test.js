// density, smoothGroups and Smoother.influence.
import { density, kernels, smooth, Smoother, smoothGroups, toRows } from "kernreg";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { mean, spreadIndices, take } from "../support/numbers.js";
import { secondOrderKernels } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

describe("density", () => {
  test.each(secondOrderKernels)("is the mean of %s bumps, on few rows and on many", (kernel) => {
    for (const n of [10, 50_000]) {
      const { x } = makeRows("clustered", n);
      const bandwidth = 0.0713;
      const curve = density(x, { kernel, bandwidth });
      const indices = spreadIndices(curve.x.length, 7);
      const plain = (x0) =>
        mean(x.map((value) => kernels[kernel].evaluate((value - x0) / bandwidth) / bandwidth));
      expectClose(take(curve.y, indices), take(curve.x, indices).map(plain));
    }
  });

  test.each(["random", "clustered", "timestamps"])(
    "with no options is never negative and has unit mass on %s x",
    (shape) => {
      const curve = density(makeRows(shape, 500).x);
      expect(Math.min(...curve.y)).toBeGreaterThanOrEqual(0);
      expect(mean(curve.y) * (curve.x.at(-1) - curve.x[0])).toBeCloseTo(1, 1);
    },
  );

  test("warns when one far row makes an even grid too coarse to show the rest", () => {
    const { x } = makeRows("one far x", 500);
    expect(density(x, { points: 401 }).warnings).toEqual([expect.stringContaining("too coarse")]);
    expect(density(x).warnings).toEqual([]);
    expect(density(makeRows("random", 500).x, { points: 401 }).warnings).toEqual([]);
  });

  test("is 0 away from the rows, and leaves out missing ones", () => {
    const curve = density([0, null, 10], { kernel: "uniform", bandwidth: 1, at: [0, 5] });
    expectClose(curve.y, [0.25, 0]);
    expect(curve).toMatchObject({ n: 2, dropped: 1 });
  });
});

describe("smoothGroups", () => {
  const { x, y } = makeRows("random", 90);
  const parties = ["red", "__proto__", 3];
  const rows = Array.from(x, (day, row) => ({ day, share: y[row], party: parties[row % 3], size: 1 + row }));
  const options = { x: "day", y: "share", weights: "size", bandwidth: 0.1, points: 5 };

  test.each([["party"], [(row) => row.party]])("by %s gives each group the curve of its own rows", (by) => {
    const groups = smoothGroups(rows, { ...options, by });
    expect([...groups.keys()]).toEqual(parties);
    for (const [party, curve] of groups) {
      const own = rows.filter((row) => row.party === party);
      expect(curve).toEqual(smooth(own, options));
    }
  });

  const stray = (share, count = 1) =>
    Array.from({ length: count }, (_, row) => ({ day: row / count, share, party: "stray", size: 1 }));

  test.each([
    ["no usable row", stray(null, 2), {}],
    ["An interval needs more rows", stray(1), { interval: 0.9 }],
    ["An interval needs more rows", stray(1), { interval: 0.9, bandwidth: undefined }],
    ["distinct x", stray(1), { bandwidth: "cv" }],
    ["needs 30 rows", stray(1, 20), { bandwidth: "bagged-cv" }],
  ])("a group that is too small has no points and says why: %s", (reason, few, more) => {
    const asked = { ...options, ...more, by: "party" };
    const groups = smoothGroups([...few, ...rows], asked);
    const empty = groups.get("stray");
    expect(empty).toMatchObject({ n: 0, dropped: few.length, warnings: [expect.stringContaining(reason)] });
    expect(empty.x).toHaveLength(0);
    expect(toRows(groups)).toEqual(toRows(smoothGroups(rows, asked)));
    expect(() => smoothGroups(few, asked)).toThrow(new RegExp(`In group "stray": .*${reason}`));
  });

  test("a bad value fails the call, naming its group and its row among all", () => {
    const call = () => smoothGroups([...rows, ...stray(Infinity)], { ...options, by: "party" });
    expect(call).toThrow(/In group "stray": .*at row 90/);
  });

  test("becomes rows that name their group", () => {
    const groups = smoothGroups(rows, { ...options, by: "party" });
    const flat = toRows(groups);
    expect(flat).toHaveLength(15);
    for (const [group, curve] of groups) {
      expect(flat.filter((row) => row.group === group)).toEqual(
        toRows(curve).map((row) => ({ ...row, group })),
      );
    }
  });
});

describe.each([
  { bandwidth: 0.1 },
  { bandwidth: 0.2, kernel: "epanechnikov", degree: 0 },
  { bandwidth: 0.3, kernel: "biweight", degree: 3, derivative: 1 },
  { span: 0.4, degree: 2 },
])("influence with %j", (options) => {
  test("is the change in the estimate for a unit change in each row's y", () => {
    const { x, y } = makeRows("random", 40);
    const weights = x.map((_, row) => 1 + (row % 3));
    const estimateFrom = (values) => smooth(x, values, { ...options, weights, at: [0.37] }).y[0];
    const expected = x.map((_, row) => estimateFrom(new Float64Array(40).with(row, 1)));
    const smoother = new Smoother(x, y, { weights });
    expectClose(smoother.influence(0.37, options), expected);
    smoother.dispose();
  });
});
