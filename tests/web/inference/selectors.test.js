// Each selector against its definition, and against other packages.
import { selectBandwidth, smooth, Smoother } from "kernreg";
import { describe, expect, test } from "vitest";
import { readFixture } from "../support/fixtures.js";
import { column } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows } from "../support/shapes.js";
import { criteria, oneSidedCriterion, ruleOfThumb } from "./plain.js";

const datasets = readFixture("one-predictor/datasets");
const ratioError = (actual, expected) => Math.abs(actual / expected - 1);
const lowest = ({ profile }) => Math.min(...profile.criterion);

describe.each(["np-bandwidths", "dpill"])("%s", (name) => {
  const { cases } = readFixture(`one-predictor/${name}`);
  test.each(cases.map((each, index) => ({ ...each, index })))("case $index, $options", (each) => {
    const { x, y } = typeof each.data === "string" ? datasets[each.data] : each.data;
    const selection = selectBandwidth(x, y, each.options);
    expect(ratioError(selection.bandwidth, each.expected)).toBeLessThan(each.tolerance);
    if (each.criterion) expect(ratioError(lowest(selection), each.criterion)).toBeLessThan(1e-5);
  });
});

describe.each(["cv", "gcv", "aicc"])("%s", (method) => {
  test.each([
    { shape: "random", kernel: "gaussian", degree: 0 },
    { shape: "random", kernel: "tricube", degree: 2 },
    { shape: "even", kernel: "gaussian", degree: 3 },
    { shape: "tied", kernel: "epanechnikov", degree: 1 },
  ])("is the lowest point of its definition, with weights, for %j", ({ shape, ...options }) => {
    const data = { ...makeRows(shape, 60), weights: column(60, (row) => 1 + (row % 4)) };
    const selection = selectBandwidth(data.x, data.y, { ...options, method, weights: data.weights });
    const at = (factor) => criteria(data, { ...options, bandwidth: factor * selection.bandwidth })[method];
    expect(lowest(selection)).toBeCloseTo(at(1), 8);
    for (const factor of [0.8, 0.95, 0.995, 1.005, 1.05, 1.3, 2, 5])
      expect(at(factor)).toBeGreaterThan(at(1));
  });

  test.each(["gaussian", "epanechnikov"])("on merged rows is the exact minimum for %s", (kernel) => {
    const { x, y } = makeRows("random", 30_000);
    const smoother = new Smoother(x, y);
    const { bandwidth } = smoother.selectBandwidth({ method, kernel });
    const at = (factor) => smoother.diagnose({ kernel, bandwidth: factor * bandwidth })[method];
    for (const factor of [0.5, 0.98, 1.02, 2]) expect(at(factor)).toBeGreaterThan(at(1));
  });

  test("finds 300 cycles past the plateau of a flat fit", () => {
    const random = createRandom(3);
    const x = column(60_000, () => random.uniform());
    const y = x.map((t) => Math.sin(600 * Math.PI * t) + 2 * random.normal());
    expect(selectBandwidth(x, y, { method }).bandwidth).toBeLessThan(1 / 1200);
  });
});

test("CV refits a row that is too isolated to divide by its leverage", () => {
  const { x, y } = makeRows("even", 50);
  x[0] = 1.5;
  y[0] = 0;
  const options = { degree: 0, bandwidth: 0.03 };
  const smoother = new Smoother(x, y);
  expect(smoother.diagnose(options).cv).toBeCloseTo(criteria({ x, y }, options).cv, 9);
  expect(smoother.selectBandwidth({ method: "cv", degree: 0 }).bandwidth).toBeLessThan(0.08);
});

// The constants are Hart and Yi's; the Gaussian's is the one in R's OSCV package.
test.each([
  ["gaussian", 0.6168471],
  ["epanechnikov", 0.5371336],
  ["tricube", 0.5494571],
])("one-sided CV with the %s kernel is its definition's minimum times %f", (kernel, constant) => {
  const data = makeRows("sorted", 80);
  const selection = selectBandwidth(data.x, data.y, { method: "oscv", kernel });
  const at = (h) => oneSidedCriterion(data, { kernel, bandwidth: h / constant });
  const { bandwidth, criterion } = selection.profile;
  // Away from the minimum, the criterion shows an error in the constant.
  const steep = bandwidth.findIndex((h) => h > 2 * selection.bandwidth);
  expect(ratioError(criterion[steep], at(bandwidth[steep]))).toBeLessThan(1e-6);
  for (const factor of [0.99, 1.01])
    expect(at(factor * selection.bandwidth)).toBeGreaterThan(lowest(selection));
});

test.each(["gaussian", "biweight"])("the rule of thumb with the %s kernel is its formula", (kernel) => {
  const data = makeRows("random", 300);
  const { bandwidth, profile } = selectBandwidth(data.x, data.y, { method: "rule-of-thumb", kernel });
  expect(ratioError(bandwidth, ruleOfThumb(data, kernel))).toBeLessThan(1e-8);
  expect(profile).toBeUndefined();
});

test.each([
  [0, 3, 3.2431 / 1.1602],
  [1, 2, 2.2746 / 0.8844],
  [2, 3, 2.8925 / 1.0063],
])(
  "the rule of thumb for derivative %i at degree %i has Fan and Gijbels's constants",
  (derivative, degree, ratio) => {
    const { x, y } = makeRows("random", 300);
    const of = (kernel) =>
      selectBandwidth(x, y, { method: "rule-of-thumb", kernel, degree, derivative }).bandwidth;
    expect(of("epanechnikov") / of("gaussian")).toBeCloseTo(ratio, 3);
  },
);

test.each(["plugin", "cv", "gcv", "aicc", "oscv", "bagged-cv", "bootstrap", "auto"])(
  "%s comes near the best bandwidth for a sine",
  (method) => {
    const n = 20_000;
    const best = (0.3 ** 2 / (2 * Math.sqrt(Math.PI) * n * 8 * Math.PI ** 4)) ** 0.2;
    const { x, y } = makeRows("random", n);
    const { bandwidth } = selectBandwidth(x, y, { method });
    expect(Math.abs(Math.log(bandwidth / best))).toBeLessThan(0.25);
    expect(smooth(x, y, { degree: 1, bandwidth: method, adjust: 2 }).bandwidth).toBe(2 * bandwidth);
  },
);
