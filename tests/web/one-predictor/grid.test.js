// What is returned can be drawn: joining a curve's points gives the curve.
import { density, smooth, Smoother, spline } from "kernreg";
import { Summary } from "kernreg/summary";
import { expect, test } from "vitest";
import { column } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { makeRows, shapeNames } from "../support/shapes.js";

/** The most by which straight lines between a curve's points miss it, as a share of its range. */
function missOfLines(fit, rowX) {
  const curve = fit({});
  const between = (i, share) => curve.x[i] + share * (curve.x[i + 1] - curve.x[i]);
  const steps = Array.from({ length: curve.x.length - 1 }, (_, i) =>
    [0.3, 0.5, 0.8].map((share) => between(i, share)),
  );
  const at = Float64Array.from([...steps.flat(), ...rowX]).sort();
  const exact = fit({ at }).y;
  let [step, miss] = [0, 0];
  at.forEach((x, i) => {
    while (step + 2 < curve.x.length && curve.x[step + 1] < x) step++;
    const share = (x - curve.x[step]) / (curve.x[step + 1] - curve.x[step]);
    const drawn = curve.y[step] + share * (curve.y[step + 1] - curve.y[step]);
    miss = Math.max(miss, Math.abs(drawn - exact[i]));
  });
  const sorted = exact.toSorted();
  return miss / (sorted.at(-1) - sorted[0]);
}

const random = createRandom(4);
const hours = column(24 * 200, (hour) => hour);
const load = hours.map((hour) => 10 + 5 * Math.sin((hour * Math.PI) / 12) + random.normal());
const doses = column(200, () => 10 ** (6 * random.uniform()));
const responses = doses.map((dose) => 1 / (1 + (30 / dose) ** 2) + 0.04 * random.normal());
const withFarValue = [...column(500, () => Math.abs(random.normal())), 1e6];

test.each([
  ["a daily cycle over 200 days", (output) => smooth(hours, load, output), hours],
  ["the same by a local line", (output) => smooth(hours, load, { bandwidth: 2, ...output }), hours],
  ["its slope", (output) => smooth(hours, load, { bandwidth: 2, derivative: 1, ...output }), hours],
  ["the same by a spline", (output) => spline(hours, load, output), hours],
  [
    "the same from a summary",
    (output) => new Summary({ resolution: 0.5 }).add(hours, load).smooth({ bandwidth: 2, ...output }),
    hours,
  ],
  ["a rise within the first step", (output) => smooth(doses, responses, output), doses],
  ["a density with one far value", (output) => density(withFarValue, output), withFarValue],
])("%s is drawn to within half a percent", (_, fit, rowX) => {
  const { x } = fit({});
  expect(x.length).toBeGreaterThan(401);
  expect(x.every((value, i) => i === 0 || value > x[i - 1])).toBe(true);
  expect(missOfLines(fit, rowX)).toBeLessThan(0.005);
});

test.each(shapeNames)("the default curve on %s x is drawn to within half a percent", (shape) => {
  const { x, y } = makeRows(shape, 600);
  expect(missOfLines((output) => smooth(x, y, output), x)).toBeLessThan(0.005);
});

test("a cycle that falls in step with the even grid is not taken for a level line", () => {
  const x = column(4001, (row) => row);
  const y = x.map((row) => Math.cos((row * Math.PI) / 5));
  const curve = smooth(x, y, { bandwidth: 1 });
  expect(Math.min(...curve.y)).toBeLessThan(-0.8);
});

test("a curve that 401 even points draw gets exactly those", () => {
  const { x, y } = makeRows("random", 2000);
  const line = x.map((value) => 3 * value);
  for (const [values, options] of [
    [y, {}],
    [y, { bandwidth: 0.02 }],
    [line, { bandwidth: 0.02, derivative: 2 }],
  ]) {
    expect(smooth(x, values, options)).toEqual(smooth(x, values, { ...options, points: 401 }));
  }
});

test("points gives exactly that grid", () => {
  expect(smooth(hours, load, { points: 401 }).x).toHaveLength(401);
});

test("the added points have their band, and a Smoother adds the same", () => {
  const options = { bandwidth: 2, interval: 0.9 };
  const curve = smooth(hours, load, options);
  const smoother = new Smoother(hours, load);
  expect(smoother.smooth(options)).toEqual(curve);
  expect(curve.se.filter((se) => se > 0)).toHaveLength(curve.x.length);
  smoother.dispose();
});

test("past 100,000 points, the curve says that it has more detail", () => {
  const x = column(400_000, (row) => row);
  const curve = smooth(
    x,
    x.map(() => random.normal()),
    { bandwidth: 1 },
  );
  expect(curve.x.length).toBeLessThanOrEqual(100_000);
  expect(curve.warnings.join()).toMatch("more detail");
});
