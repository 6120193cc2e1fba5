import { smooth } from "kernreg";
import { expect, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { mean } from "../support/numbers.js";
import { referenceCurve, spanBandwidth } from "../support/reference.js";
import { makeRows } from "../support/shapes.js";

const rows = makeRows("skewed", 400);
const { x, y } = rows;
const at = [0.01, 0.05, 0.1, 0.4, 1.5];
const radii = (kernel, span) => at.map((x0) => spanBandwidth(x.toSorted(), x0, kernel, span));

test.each(["tricube", "gaussian"])(
  "a span reports the %s bandwidth at each x, and their median",
  (kernel) => {
    const curve = smooth(x, y, { kernel, span: 0.25, at });
    expectClose(curve.bandwidths, radii(kernel, 0.25), 1e-15);
    expect(curve.bandwidth).toBe(curve.bandwidths.toSorted()[2]);
  },
);

test("`neighbors` is the span as a count", () => {
  expect(smooth(x, y, { neighbors: 100, at })).toEqual(smooth(x, y, { span: 0.25, at }));
});

test.each(["tricube", "gaussian"])("with a bandwidth too, the wider %s window is used", (kernel) => {
  const options = { kernel, span: 0.25, bandwidth: 0.05 };
  expectClose(smooth(x, y, { ...options, at }).y, referenceCurve(rows, at, options));
});

test("`adjust` multiplies a span's bandwidths", () => {
  const widened = radii("tricube", 0.25).map((h, index) =>
    referenceCurve(rows, [at[index]], { kernel: "tricube", bandwidth: 1.7 * h }).at(0),
  );
  expectClose(smooth(x, y, { span: 0.25, adjust: 1.7, at }).y, widened);
});

test.each([1, 7, 60])("uniform `neighbors: %i` at degree 0 averages them, ties included", (neighbors) => {
  const tied = makeRows("tied", 300);
  const ages = tied.x.map((value) => Math.round(40 * value));
  const expected = ages.map((x0) => {
    const distances = ages.map((value) => Math.abs(value - x0));
    const radius = distances.toSorted()[neighbors - 1];
    return mean(tied.y.filter((_, row) => distances[row] <= radius));
  });
  expectClose(smooth(ages, tied.y, { neighbors, kernel: "uniform", degree: 0, at: "data" }).y, expected);
});

test.each(["tricube", "gaussian"])("ties that fill a %s window give their mean", (kernel) => {
  const curve = smooth([1, 1, 1, 2, 2, 2], [1, 2, 6, 4, 5, 9], { kernel, neighbors: 2, at: [1, 2] });
  expectClose(curve.y, [3, 6]);
});
