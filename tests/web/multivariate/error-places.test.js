// Each error says which option or row is at fault.
import { denoise, upscale } from "kernreg/image";
import {
  additive,
  crossValidate,
  kernelRidge,
  learnMetric,
  partiallyLinear,
  regress,
} from "kernreg/multivariate";
import { coreset, mergeCoresets } from "kernreg/summary";
import * as remote from "kernreg/worker";
import { expect, test } from "vitest";
import { makeSurface } from "./support.js";

const { X, y } = makeSurface(30, 2);
const kind = Array.from(y, (_, row) => ["p", "q"][row % 2]);
const bandwidth = { a: 0.5, b: 0.5 };
const fit = (options) => regress(X, y, { bandwidth, ...options });
const image = { data: new Uint8Array(9000), width: 9000, height: 1 };
const wide = Object.fromEntries(Array.from({ length: 40 }, (_, j) => [`x${j}`, X.a]));
const lopsided = [
  [1, 0.5],
  [0, 1],
];

function placeOf(call) {
  try {
    call();
  } catch ({ option, row }) {
    return { option, row };
  }
  return "no error";
}

test.each([
  ["x", () => regress([{ a: 1, y: 1 }], { x: ["c"], y: "y" })],
  ["x", () => regress([{ a: 1, y: 1 }], { x: ["a", "a"], y: "y" })],
  ["degree", () => regress(wide, y, { degree: 2 })],
  ["degree", () => fit({ degree: 0, span: 0.5 }).gradient(X)],
  ["bandwidth", () => fit({ bandwidth: { c: 1 } })],
  ["bandwidth.a", () => fit({ bandwidth: { a: -1 } })],
  ["bandwidth.matrix", () => fit({ bandwidth: { matrix: [[1]] } })],
  ["bandwidth.matrix", () => fit({ bandwidth: { matrix: lopsided } })],
  ["bins", () => fit({ bins: 10 })],
  ["bins", () => fit({ algorithm: "binned", bins: 1e5 })],
  ["algorithm", () => fit({ algorithm: "binned", span: 0.5 })],
  ["algorithm", () => fit({ algorithm: "binned" }).interval(X)],
  ["span", () => regress({ kind }, y, { span: 0.5 })],
  ["levels.kind", () => regress({ kind }, y, { types: { kind: "ordered" } })],
  ["kind", () => regress(X, X.a, { bandwidth, family: "poisson" }).interval(X, { kind: "prediction" })],
  ["per", () => fit().gradient(X, { per: "day" })],
  ["y", () => fit().grid({ y: "c" })],
  ["points", () => fit().grid({ points: 1e4 })],
  ["extent.a", () => fit().grid({ extent: { a: [1, 0] } })],
  ["at.a", () => fit().grid({ at: { a: 1 } })],
  ["adjust.a", () => additive(X, y, { adjust: { a: 0 } })],
  ["linear", () => kernelRidge(X, y, { linear: ["a", "b"] })],
  ["nu", () => kernelRidge(X, y, { nu: 0.5 })],
  ["alpha", () => kernelRidge(X, y, { gamma: 1e-9, alpha: 1e-300 })],
  ["landmarks", () => kernelRidge(X, y, { landmarks: { a: [NaN], b: [0] } })],
  ["rank", () => learnMetric(X, y, { rank: 3 })],
  ["rank", () => learnMetric(X, y, { rank: 1, form: "scalar" })],
  ["smooth", () => partiallyLinear(X, y, { smooth: "c" })],
  ["linearBandwidth.b.a", () => partiallyLinear(X, y, { smooth: "a", linearBandwidth: { b: { a: 0 } } })],
  ["folds", () => crossValidate("regress", X, y, { folds: 31 })],
  ["bandwidth.a", () => coreset(X, y, { bandwidth: { a: 1e-320 } })],
  ["cellWidth", () => mergeCoresets([coreset(X, y), coreset(X, y, { cellWidth: 1 })])],
  ["bandwidth", () => denoise(image, { bandwidth: 1 })],
  ["factor", () => upscale(image, 8)],
])("option %s, case %#", (option, call) => {
  expect(placeOf(call)).toEqual({ option });
});

// Row 0 is missing, so that a count among the usable rows would differ.
const gapped = y.with(0, NaN);

test.each([
  ["an infinite predictor", () => additive({ ...X, b: X.b.with(7, Infinity) }, gapped)],
  ["an infinite y", () => kernelRidge(X, gapped.with(7, -Infinity))],
  ["a negative weight", () => learnMetric(X, gapped, { weights: X.a.with(7, -1) })],
  [
    "a level that is not listed",
    () => regress({ kind: kind.with(7, "z") }, gapped, { levels: { kind: ["p", "q"] } }),
  ],
  ["an object as a level", () => regress({ kind: kind.with(7, {}) }, gapped)],
  ["an infinite location", () => fit().predict({ a: gapped, b: X.b.with(7, Infinity) })],
  ["an infinite row to average over", () => fit().partialDependence({ a: gapped, b: X.b.with(7, Infinity) })],
  ["an infinite row to hold out", () => crossValidate("regress", X, gapped.with(7, Infinity))],
])("the row of %s", (_, call) => {
  expect(placeOf(call)).toEqual({ row: 7 });
});

test("a y outside its family's range has both", () => {
  const counts = X.a.with(0, NaN).with(7, -1);
  expect(placeOf(() => regress(X, counts, { family: "poisson" }))).toEqual({ option: "family", row: 7 });
});

test("both come back from the worker", async () => {
  await expect(remote.learnMetric(X, y, { rank: 3 })).rejects.toMatchObject({ option: "rank" });
  await expect(remote.regress(X, y.with(7, Infinity))).rejects.toMatchObject({ row: 7 });
});
