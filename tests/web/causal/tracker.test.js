import { smooth, Tracker } from "kernreg";
import * as worker from "kernreg/worker";
import { describe, expect, test } from "vitest";
import { expectRefusal } from "../support/expectations.js";
import { createRandom } from "../support/random.js";
import { awkwardRows, count, DAY, OPTION_SETS } from "./support.js";

const rows = awkwardRows(400);

describe.each(Object.entries(OPTION_SETS))("%s", (_, own) => {
  const options = { interval: 0.95, ...own };

  test.each([undefined, "house"])("has the numbers of causal: true, with effects: %s", (effects) => {
    const columns = { x: "date", y: "value", weights: "size", effects };
    const expected = smooth(rows, { ...columns, ...options, causal: true });
    const inBatches = new Tracker(options);
    for (let start = 0; start < rows.length; start += 37)
      inBatches.add(rows.slice(start, start + 37), columns);
    expect(inBatches.curve()).toEqual(expected);

    const byRow = new Tracker(options);
    const latest = new Map();
    for (const { date, value, size, house } of rows) {
      byRow.add(date, value, effects ? { weights: size, effects: house } : size);
      latest.set(byRow.latest.x, byRow.latest);
    }
    expect(byRow.curve()).toEqual(expected);
    const { x, y, lower, upper } = expected;
    expect([...latest.values()]).toEqual(
      Array.from(x, (_, i) => ({ x: x[i], y: y[i], lower: lower[i], upper: upper[i] })),
    );
  });

  test("on a worker goes on from where it was after an aborted addition", async () => {
    const columns = { x: "date", y: "value", weights: "size", effects: "house" };
    const tracker = await worker.Tracker.create(options);
    await tracker.add(rows.slice(0, 300), columns);
    const controller = new AbortController();
    const x = Float64Array.from(count(3e5), (day) => +rows[300].date + day * DAY);
    const aborted = tracker.add(x, x.map(Math.sin), { effects: x.map(() => 0), signal: controller.signal });
    setTimeout(() => controller.abort(), 20);
    await expect(aborted).rejects.toThrow();

    await tracker.add(rows.slice(300, -1), columns);
    const { date, value, size, house } = rows.at(-1);
    await tracker.add(date, value, { weights: size, effects: house });
    const expected = smooth(rows, { ...columns, ...options, causal: true });
    expect(await tracker.curve()).toEqual(expected);
    expect(tracker.latest.y).toBe(expected.y.at(-1));
    tracker.dispose();
  });
});

test("starts empty", () => {
  const tracker = new Tracker({ interval: 0.9 });
  expect(tracker.add([], []).add(1, NaN).latest).toBeUndefined();
  expect(tracker.curve()).toMatchObject({ x: { length: 0 }, lower: { length: 0 }, n: 0, dropped: 1 });
  expect(new Tracker().add(1, 5).latest).toEqual({ x: 1, y: 5 });
});

test("refuses a bad row, adds nothing of its batch, and goes on", () => {
  const tracker = new Tracker().add([1, 2, 3], [5, 7, 6]);
  expectRefusal(() => tracker.add(2.5, 1), "invalid-data", "2.5", "in order of x");
  expect(() => tracker.add([4, 6, 5], [1, 1, 1])).toThrow(expect.objectContaining({ row: 2 }));
  expectRefusal(() => tracker.add([4, 5], [1, Infinity]), "invalid-data", "y at row 1");
  expectRefusal(() => tracker.add(4, 1, -1), "invalid-data", "negative");
  expectRefusal(() => tracker.add([4, 5], [1]), "invalid-data", "equally long");
  expectRefusal(() => tracker.add(4, "many"), "invalid-data", "many");
  expectRefusal(() => tracker.add(new Date(), 1), "invalid-data", "plain numbers");
  expectRefusal(() => tracker.add(4, 1, { effects: "A" }), "invalid-data", "no labels");
  expect(tracker.add(3, 8).add(4, 9).curve()).toEqual(
    smooth([1, 2, 3, 3, 4], [5, 7, 6, 8, 9], { causal: true }),
  );
});

test.each([
  [{ keep: -1 }, "keep"],
  [{ keep: "week", temporal: false }, "keep"],
  [{ points: 5 }, "points"],
  [{ span: 0.5 }, "span"],
  [{ causal: false }, "causal"],
  [{ bounds: [1, 0] }, "bounds"],
  [{ season: -7 }, "season"],
])("refuses %o at once", (options, word) => {
  expectRefusal(() => new Tracker(options), "invalid-option", word);
});

test("warns of a season that its rows cannot show", () => {
  expect(new Tracker({ season: 1.2 }).add(count(30), count(30)).curve().warnings).toEqual([
    expect.stringMatching("season"),
  ]);
});

test("is of no use once disposed", () => {
  const tracker = new Tracker();
  tracker.dispose();
  expectRefusal(() => tracker.add(1, 1), "disposed", "Tracker");
});

test.each([
  [0, 0],
  [1, 1],
  [50, 50],
  ["7 days", 8],
])("keep: %s holds the last %i values, unchanged", (keep, held) => {
  const x = count(500).map((day) => new Date(day * DAY));
  const y = x.map(createRandom(1).normal);
  const tracker = new Tracker({ keep }).add(x, y);
  const whole = smooth(x, y, { causal: true }).y;
  expect(tracker.curve().y).toEqual(whole.slice(500 - held));
  expect(tracker.latest.y).toBe(whole.at(-1));
});

test.each([{}, { bandwidth: 50 }, { season: 7 }])(
  "under keep its state stops growing, with %o",
  (options) => {
    const random = createRandom(2);
    const tracker = new Tracker({ ...options, keep: 100 });
    const sizes = count(40).map((batch) => {
      const x = count(1500).map((row) => 1500 * batch + row);
      return tracker.add(x, x.map(random.normal)).save().state.length;
    });
    expect(Math.max(...sizes.slice(20))).toBeLessThan(1.2 * Math.max(...sizes.slice(0, 20)));
    expect(Math.max(...sizes)).toBeLessThan(150_000);
  },
);
