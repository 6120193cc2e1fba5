import * as full from "kernreg";
import * as lite from "kernreg/lite";
import { expect, test } from "vitest";
import { expectRefusal } from "../support/expectations.js";
import { makeRows } from "../support/shapes.js";

const { x, y } = makeRows("skewed", 3000);
const weights = x.map((_, row) => 1 + (row % 3));

test.each([
  {},
  { interval: 0.9, adjust: 1.5, points: 50 },
  { weights, at: "data" },
  { weights, weightType: "frequency", at: [0.3, NaN, 0.1], temporal: true },
])("it gives kernreg's bits, case %#", (options) => {
  expect(lite.smooth(x, y, options)).toEqual(full.smooth(x, y, options));
});

test("its groups and their rows are kernreg's", () => {
  const rows = Array.from(x, (value, row) => ({ value, height: y[row], group: row % 3 }));
  const options = { x: "value", y: "height", by: "group", interval: 0.95 };
  expect(lite.toRows(lite.smoothGroups(rows, options))).toEqual(
    full.toRows(full.smoothGroups(rows, options)),
  );
});

test.each([
  { bandwidth: 0.1 },
  { estimator: "spline" },
  { kernel: () => 1 },
  { robust: true },
  { derivative: 1 },
  { interval: { kind: "simultaneous" } },
])("%o points to kernreg", (options) => {
  expectRefusal(
    () => lite.smooth(x, y, options),
    "invalid-option",
    Object.keys(options)[0],
    'from "kernreg"',
  );
});
