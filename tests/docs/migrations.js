// The rows of docs/migrating.md, and the variables that their code names.
import { readFileSync } from "node:fs";
import { readFixture } from "../web/support/fixtures.js";

const page = readFileSync(new URL("../../docs/migrating.md", import.meta.url), "utf8");

/** Every row under every heading: `{ section, theirs, ours }`, the last two as code. */
export const migrations = page
  .split(/^## /m)
  .slice(1)
  .flatMap((text) => {
    const [section, ...lines] = text.split("\n");
    const rows = lines.filter((line) => line.startsWith("|")).slice(2);
    return rows.map((row) => {
      const [theirs, ours] = row
        .split("|")
        .slice(1, 3)
        .map((cell) => /`(.+)`/.exec(cell)[1]);
      return { section, theirs, ours };
    });
  });

const { nile, engel } = readFixture("one-predictor/datasets");
const common = { f: 0.3, iter: 2, d: 2, drv: 1, k: 9 };

/** Evenly spaced years, and skewed incomes with a few ties. */
export const samples = {
  nile: { x: nile.x, y: nile.y, ...common, h: 6, B: 21, delta: 2.5, s: 3, spacing: 1 },
  engel: { x: engel.x, y: engel.y, ...common, h: 300, B: 900, delta: 40 },
};

/** The value of a JavaScript expression that names a sample's variables, its rows, and those of `scope`. */
export function evaluate(code, sample, scope) {
  const pairs = sample.x.map((x, row) => [x, sample.y[row]]);
  const rows = pairs.map(([a, b], row) => ({ a, b, g: row % 2 }));
  const variables = { ...sample, pairs, rows, ...scope };
  return new Function(...Object.keys(variables), `return (${code});`)(...Object.values(variables));
}
