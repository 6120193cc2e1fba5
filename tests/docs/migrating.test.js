// Runs the second column of docs/migrating.md, against what the first gave: see tests/fixtures/migrating.
import { density, loess, lowess, smooth, smoothGroups } from "kernreg";
import { expect, test } from "vitest";
import { expectClose } from "../web/support/expectations.js";
import { readFixture } from "../web/support/fixtures.js";
import { evaluate, migrations, samples } from "./migrations.js";

const answers = readFixture("migrating/answers");

/** As a share of the answer's range, or of its bandwidth. Each is for a difference that the page states. */
const TOLERANCES = [
  [/^ksmooth.*normal|^gaussian_filter1d/, 1e-3],
  [/^locpoly/, 0.01],
  [/^density/, 0.02],
  [/^npregbw/, 1e-3],
  [/^dpill/, 0.06],
  [/^geom_smooth/, 1 / 3],
];
const EXACT = 1e-6;

/** The curve of a cell's code at the given x. Of groups, it is the first. */
function run(code, sample, at) {
  const scope = {
    lowess,
    loess: (x, y, options) => loess(x, y, { ...options, at }),
    density: (x) => density(x, { at }),
    smoothGroups: (rows, options) => smoothGroups(rows, { ...options, at }).get(0),
  };
  const result = evaluate(code, sample, scope);
  return code.startsWith("{") ? smooth(sample.x, sample.y, { at, ...result }) : result;
}

test("every row has answers, and every answer a row", () => {
  expect(migrations.map(({ theirs }) => theirs)).toEqual(Object.keys(answers));
});

test.each(migrations)("$theirs is $ours", ({ theirs, ours }) => {
  const [, tolerance = EXACT] = TOLERANCES.find(([pattern]) => pattern.test(theirs)) ?? [];
  for (const [name, { bandwidth, x, y }] of Object.entries(answers[theirs])) {
    const curve = run(ours, samples[name], x);
    if (bandwidth) {
      expect(Math.abs(curve.bandwidth / bandwidth - 1), name).toBeLessThan(tolerance);
    } else {
      const fits = x.map((place) => curve.y[curve.x.findIndex((value) => Math.abs(value - place) < 1e-9)]);
      expectClose(fits, y, tolerance * (Math.max(...y) - Math.min(...y)), name);
    }
  }
});
