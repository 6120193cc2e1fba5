// The fields by which a program learns where a failure lies.
import { smooth, Smoother, smoothGroups } from "kernreg";
import * as worker from "kernreg/worker";
import { describe, expect, test } from "vitest";

const x = [6, 5, 4, 3, 2, 1];
const y = [1, null, 1, 1, 0, 1];

function failureOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("The call did not fail.");
}

test.each([
  [{ degree: 7 }, "degree"],
  [{ degree: "one" }, "degree"],
  [{ interval: { level: 95 } }, "interval"],
  [{ interval: { kind: "wide" } }, "interval.kind"],
  [{ bandwidth: "3 days" }, "bandwidth"],
  [{ estimator: "spline", df: 9 }, "df"],
  [{ estimator: "spline", robust: true }, "robust"],
  [{ bandwith: 1 }, "bandwith"],
  [{ at: [Infinity] }, "at"],
  [{ points: 1e9 }, "points"],
])("%o is put down to %s, and to no row", (options, option) => {
  const error = failureOf(() => smooth(x, y, options));
  expect(error.option).toBe(option);
  expect(error).not.toHaveProperty("row");
});

test.each([
  ["an infinity", () => smooth(x.with(4, Infinity), y)],
  ["text", () => smooth(x, y.with(4, "none"))],
  ["a negative weight", () => new Smoother(x, y, { weights: x.with(4, -1) })],
  ["a y outside its family", () => smooth(x, y.with(4, 2), { family: "binomial", bandwidth: 1 })],
])("%s has the caller's row", (_, call) => {
  expect(failureOf(call).row).toBe(4);
});

describe("in groups", () => {
  const days = [new Date(0), new Date(1)];
  const rowsWith = (value) =>
    Array.from({ length: 12 }, (_, row) => ({ x: row, y: row === 7 ? value : row % 2, day: days[row % 2] }));
  const fields = { x: "x", y: "y", by: "day" };

  test.each([
    [Infinity, {}],
    ["none", {}],
    [2, { family: "binomial", bandwidth: 3 }],
  ])("%s has its group, and its row among all", async (value, options) => {
    const place = { row: 7, group: days[1] };
    expect(failureOf(() => smoothGroups(rowsWith(value), { ...fields, ...options }))).toMatchObject(place);
    await expect(worker.smoothGroups(rowsWith(value), { ...fields, ...options })).rejects.toMatchObject(
      place,
    );
  });

  test("a key that is an object comes back from the worker as itself", async () => {
    const key = { name: "only" };
    const failing = worker.smoothGroups(rowsWith(Infinity), { ...fields, by: () => key });
    expect((await failing.catch((error) => error)).group).toBe(key);
  });

  test("a bad option belongs to no group", () => {
    expect(failureOf(() => smoothGroups(rowsWith(1), { ...fields, degree: 7 }))).not.toHaveProperty("group");
  });
});

test.each(["quantile", "color", "label"])("%s is too far from any option to suggest one", (key) => {
  expect(failureOf(() => smooth(x, y, { [key]: 1 })).message).not.toContain("Did you mean");
});
