/* global test, expect */
import { KernregError, smooth, Smoother, toRows } from "kernreg";
import "kernreg/element";
import { denoise } from "kernreg/image";
import { smooth as smoothLite } from "kernreg/lite";
import { regress } from "kernreg/multivariate";
import { Plot } from "kernreg/plot";
import { Summary } from "kernreg/summary";
import { parseTable } from "kernreg/table";
import { smooth as smoothOnWorker } from "kernreg/worker";

const x = Array.from({ length: 60 }, (_, i) => i);
const y = x.map((value) => 2 * value);

test("curves", () => {
  for (const fit of [smooth, smoothLite]) expect(fit(x, y, { at: [10] }).y[0]).toBeCloseTo(20);
  expect(new Smoother(x, y).smooth({ bandwidth: 3, at: [10] }).y[0]).toBeCloseTo(20);
});

test("dates from a table", () => {
  const table = parseTable("date,value\n2024-01-01,1\n2024-01-02,2\n2024-01-03,3");
  const [first] = toRows(smooth(table, { x: "date", y: "value" }));
  expect(first.x).toEqual(new Date("2024-01-01"));
});

test("the engine's errors", () => {
  expect(() => smooth(x, y.with(3, Infinity))).toThrow(KernregError);
  expect(() => smooth(x, y.with(3, Infinity))).toThrow(/row 3/);
});

test("a stored summary", () => {
  const stored = JSON.stringify(new Summary({ resolution: 1 }).add(x, y));
  expect(Summary.fromJSON(stored).smooth({ bandwidth: 3, at: [10] }).y[0]).toBeCloseTo(20);
});

test("several predictors", () => {
  const rows = x.map((a) => ({ a, größe: a % 7, y: 2 * a }));
  const model = regress(rows, { x: ["a", "größe"], y: "y" });
  expect(model.predict([{ a: 10, größe: 3 }])[0]).toBeCloseTo(20);
});

test("an image", () => {
  const grey = { width: 16, height: 16, data: new Uint8Array(256).fill(100) };
  expect(denoise(grey).data[0]).toBe(100);
});

test("what needs a browser can still be imported", () => {
  expect([typeof Plot, typeof smoothOnWorker]).toEqual(["function", "function"]);
});
