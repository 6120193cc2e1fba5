import { lowess, smooth, toRows } from "kernreg";
import { expect, test } from "vitest";
import { createRandom } from "../support/random.js";

const options = { bandwidth: 5000, at: "data", temporal: true };

test("plain rows among odd ones are read as their columns are", () => {
  const { uniform } = createRandom(1);
  const pick = (choices) => choices[Math.floor(uniform(0, choices.length))];
  const rows = Array.from({ length: 500 }, (_, row) => {
    const [time, value] = [1000 * row, uniform(0, 1)];
    const a = pick([time, time, new Date(time), new Date(time), new Date(NaN), BigInt(time), null]);
    const b = pick([value, value, value, String(value), undefined, true]);
    return pick([{ a, b }, { a, b }, { b, a }, null]);
  });
  const [x, y] = ["a", "b"].map((name) => rows.map((row) => row?.[name]));
  expect(smooth(rows, { x: "a", y: "b", ...options })).toEqual(smooth(x, y, options));
});

test("a Date after numbers still makes x temporal", () => {
  const rows = [0, 1000, new Date(2000)].map((a) => ({ a, b: 1 }));
  expect(smooth(rows, { x: "a", y: "b" }).temporal).toBe(true);
});

test("toRows orders by x, keeps ties in their order and leaves out a missing x", () => {
  const curve = { x: Float64Array.of(2, NaN, 1, 2, 0), y: Float64Array.of(0, 1, 2, 3, 4) };
  expect(toRows(curve).map(({ y }) => y)).toEqual([4, 2, 0, 3]);
});

test("lowess with weights points to loess", () => {
  expect(() => lowess([1, 2], [1, 2], { weights: [1, 1] })).toThrow("Use loess");
  expect(() => lowess([{ a: 1 }], { x: "a", y: "a", weights: "a" })).toThrow("Use loess");
});

test("64-bit integers are read as Number reads them", () => {
  const integers = [0n, -1n, 2n ** 31n, -(2n ** 32n) - 1n, 2n ** 53n + 3n, 2n ** 63n - 1n, -(2n ** 63n)];
  const at = BigInt64Array.of(7n, ...integers).subarray(1);
  expect([...smooth([0, 1], [0, 1], { bandwidth: 1, at }).x]).toEqual(integers.map(Number));
});
