// Stored summaries and queries' answers, whole and damaged. Each gives a summary that works or a
// KernregError, a refused merge changes nothing, and one that is whole always opens as it was.
// Usage: summary-loader.fuzz.js [seconds] [first seed]. It runs on dist/.
import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { KernregError } from "kernreg";
import { Summary } from "kernreg/summary";
import { createRandom } from "../web/support/random.js";

const FIELDS = ["x_min", "x_max", "n", "y_ref", "wee", "wwee", "ww", "wwe"];
for (let power = 0; power < 12; power++) FIELDS.push(`w${power}`, `we${power}`);

const ODD_NUMBERS = [0, -1, 0.5, 1.5, 1e-300, 1e15, 1e300, NaN, Infinity];
const ODD_VALUES = [
  ...ODD_NUMBERS,
  undefined,
  null,
  "",
  "1",
  "x",
  true,
  5n,
  [],
  [null],
  {},
  Object.create(null),
];

function drawSummary({ pick, uniform, normal }) {
  const [unit, scale, weight] = [0, 1, 2].map(() => pick([1, 1, 1, 1e-15, 1e9, 1e50]));
  const levels = pick([1e15, 1e15, 3, 40]);
  const offset = pick([0, -0.5, 1.7e12]);
  const x = Array.from(
    { length: pick([0, 1, 2, 5, 40, 400]) },
    () => Math.round(uniform(0, levels)) / levels,
  );
  const y = x.map((value) => scale * (Math.sin(6 * value) + 0.3 * normal()));
  const weights = pick([undefined, x.map(() => weight * pick([0, 1, 2, 5]))]);
  const options = { resolution: unit * pick([0.002, 0.02, 2]), weightType: pick(["relative", "frequency"]) };
  return new Summary(options).add(
    x.map((value) => unit * (offset + value)),
    y,
    weights,
  );
}

const numbersOf = (cell) => new Float64Array(Uint8Array.from(Buffer.from(cell, "base64")).buffer);

/** One cell's number altered, under a checksum that matches. */
function forge(stored, { pick, integer }) {
  const cells = stored.cells.map(numbersOf);
  if (cells.length > 0) {
    const [cell, field] = [pick(cells), integer(0, pick([15, 31]))];
    cell[field] = pick(ODD_NUMBERS) * pick([1, cell[field]]);
  }
  const { resolution, temporal, weightType, dropped } = stored;
  const header = Float64Array.of(resolution, temporal, weightType === "frequency", dropped);
  const bytes = [header, ...cells].map((numbers) => Buffer.from(numbers.buffer));
  const checksum = crc32(Buffer.concat(bytes));
  return { ...stored, cells: bytes.slice(1).map((cell) => cell.toString("base64")), checksum };
}

function damage(stored, random) {
  const { pick, integer } = random;
  const text = JSON.stringify(stored);
  const at = integer(0, text.length - 1);
  return pick([
    () => forge(stored, random),
    () => forge(forge(stored, random), random),
    () => ({ ...stored, [pick(Object.keys(stored))]: pick(ODD_VALUES) }),
    () => text.slice(0, at) + pick(["", "0", '"', "-", "A"]) + pick(["", text.slice(at + 1)]),
    () => pick(ODD_VALUES),
  ])();
}

function damagedAnswer({ resolution, cells }, { pick, integer }) {
  const rows = cells.map(numbersOf).map((numbers) => ({
    ...Object.fromEntries(FIELDS.map((name, field) => [name, numbers[field]])),
    ...{ resolution, row_count: cells.length, dropped: 0, w_min: 1, temporal: 0 },
  }));
  if (rows.length === 0) return pick([...ODD_VALUES, { columns: [pick(ODD_VALUES)] }]);
  const row = pick(rows);
  if (integer(0, 9) === 0) rows[integer(0, rows.length)] = pick(ODD_VALUES);
  else row[pick(Object.keys(row))] = pick(ODD_VALUES);
  return rows;
}

function unlessRefused(job) {
  try {
    return job();
  } catch (error) {
    if (!(error instanceof KernregError)) throw error;
  }
}

function exercise(summary, { pick }) {
  if (!summary) return;
  assert(Number.isInteger(summary.n) && Number.isInteger(summary.dropped) && summary.dropped >= 0);
  const bandwidth = pick([undefined, undefined, "cv", "plugin", 10 * summary.resolution]);
  const kernel = bandwidth && pick(["gaussian", "epanechnikov"]);
  unlessRefused(() => summary.smooth({ bandwidth, kernel, interval: pick([undefined, 0.9]), points: 21 }));
  assert(summary.means().y.every(Number.isFinite));
  Summary.fromJSON(JSON.stringify(summary)).dispose();
  summary.dispose();
}

function trial(random) {
  const whole = drawSummary(random);
  const stored = whole.toJSON();
  const reopened = Summary.fromJSON(JSON.stringify(stored));
  assert.deepEqual(reopened.means(), whole.means());
  exercise(reopened, random);

  exercise(
    unlessRefused(() => Summary.fromJSON(damage(stored, random))),
    random,
  );
  exercise(
    unlessRefused(() => Summary.fromRows(damagedAnswer(stored, random))),
    random,
  );
  if (!unlessRefused(() => whole.merge(damage(stored, random)))) assert.deepEqual(whole.toJSON(), stored);
  exercise(whole, random);
}

const [seconds = 60, firstSeed = 1] = process.argv.slice(2).map(Number);
let seed = firstSeed;
try {
  for (; performance.now() < 1000 * seconds; seed++) trial(createRandom(seed));
} finally {
  console.log(`Seeds ${firstSeed} to ${seed}.`);
}
