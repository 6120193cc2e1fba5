import { regress } from "kernreg/multivariate";
import { coreset, mergeCoresets } from "kernreg/summary";
import * as remote from "kernreg/worker";
import { expect, test } from "vitest";
import { makeSurface } from "./support.js";

const { X, y } = makeSurface(900, 2);
const rows = Array.from(y, (value, row) => ({
  a: X.a[row],
  b: X.b[row],
  kind: row % 2 ? "odd" : "even",
  value,
}));
const options = { x: { a: "a", doubled: (row) => 2 * row.b, kind: "kind" }, y: "value" };

test("a model on the worker answers as one here does, and reports its progress", async () => {
  const shares = [];
  const model = await remote.regress(rows, { ...options, onProgress: (share) => shares.push(share) });
  const here = regress(rows, options);
  const few = rows.slice(0, 5);
  expect(model.bandwidth).toEqual(here.bandwidth);
  expect(await model.gradient(few)).toEqual(here.gradient(few));
  expect(await model.interval(few, 0.9)).toEqual(here.interval(few, 0.9));
  expect(await model.grid({ points: 8, at: { kind: "odd" } })).toEqual(
    here.grid({ points: 8, at: { kind: "odd" } }),
  );
  expect(shares.length).toBeGreaterThan(0);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  model.dispose();
});

test("coresets are made and merged on the worker", async () => {
  const set = await remote.coreset(rows, options);
  expect(set).toEqual(coreset(rows, options));
  expect(await remote.mergeCoresets([set, set])).toEqual(mergeCoresets([set, set]));
});
