import { crc32 } from "node:zlib";
import { smooth } from "kernreg";
import { Summary } from "kernreg/summary";
import { expect, test } from "vitest";
import { expectClose, expectRefusal } from "../support/expectations.js";
import { readFixture } from "../support/fixtures.js";
import { column } from "../support/numbers.js";

// Written by release 0.1.0 from these rows. Never write it again: users hold files like it.
const stored = readFixture("summary/version-1");
const x = column(1000, (i) => Date.UTC(2026, 0, 1) + 1_700_000 * i);
const y = column(1000, (i) => (i === 5 ? NaN : 100 + (i * (1000 - i)) / 1e5 + ((i * i * 7) % 11) / 10));
const weights = column(1000, (i) => 1 + (i % 4));

/** The stored form of these numbers, as the manual describes it. */
function store(cells) {
  const header = Float64Array.of(stored.resolution, 1, 0, stored.dropped);
  const bytes = cells.map((cell) => Buffer.from(Float64Array.from(cell).buffer));
  const checksum = crc32(Buffer.concat([Buffer.from(header.buffer), ...bytes]));
  return { ...stored, cells: bytes.map((cell) => cell.toString("base64")), checksum };
}

function plainCell(day) {
  const centre = Date.UTC(2026, 0, 1 + day, 12);
  const rows = [...x.keys()].filter(
    (i) => i !== 5 && x[i] >= centre - 43_200_000 && x[i] < centre + 43_200_000,
  );
  const sum = (term) =>
    rows.reduce((total, i) => total + term(weights[i], y[i] - 90, (x[i] - centre) / 43_200_000), 0);
  const terms = [(w, e) => w * e * e, (w, e) => (w * e) ** 2, (w) => w * w, (w, e) => w * w * e];
  for (let k = 0; k < 12; k++)
    terms.push(
      (w, _, t) => w * t ** k,
      (w, e, t) => w * e * t ** k,
    );
  return [x[rows[0]], x[rows.at(-1)], rows.length, 90, ...terms.map(sum)];
}

const plainCells = Array.from({ length: 20 }, (_, day) => plainCell(day));

test("a version-1 file opens, gives its rows' curve, and is written back unchanged", () => {
  const summary = Summary.fromJSON(stored);
  expect(summary).toMatchObject({ n: 999, dropped: 1, size: 20, temporal: true, resolution: 86_400_000 });
  const options = { bandwidth: "3 days", temporal: true };
  expectClose(summary.smooth(options).y, smooth(x, y, { ...options, weights }).y);
  expect(JSON.parse(JSON.stringify(summary))).toEqual(stored);
});

test("a file written from the manual's description gives the same band", () => {
  const options = { bandwidth: "3 days", interval: 0.95 };
  expectClose(
    Summary.fromJSON(store(plainCells)).smooth(options).upper,
    Summary.fromJSON(stored).smooth(options).upper,
  );
});

const flipped = stored.cells[3].replace(/(?<=^.{100})./, (letter) => (letter === "A" ? "B" : "A"));

test.each([
  ["cut text", JSON.stringify(stored).slice(0, -40), /truncated/],
  ["a lost cell", { ...stored, cells: stored.cells.slice(1) }, /checksum/],
  ["a cut cell", { ...stored, cells: stored.cells.with(3, stored.cells[3].slice(4)) }, /cell 3/],
  ["a changed letter", { ...stored, cells: stored.cells.with(3, flipped) }, /checksum/],
  ["a changed resolution", { ...stored, resolution: 1000 }, /checksum/],
  ["a changed count", { ...stored, dropped: 0 }, /checksum/],
  ["a lost field", { ...stored, temporal: undefined }, /temporal/],
  ["an unknown version", { ...stored, version: 2 }, /version 2/],
  ["other JSON", { rows: [] }, /kernreg-summary/],
  ["null", null, /kernreg-summary/],
  ["a NaN", store(plainCells.with(9, plainCells[9].with(13, NaN))), /no finite rows/],
  ["a negative weight", store(plainCells.with(9, plainCells[9].with(8, -1))), /no finite rows/],
  ["half a row", store(plainCells.with(9, plainCells[9].with(2, 1.5))), /no finite rows/],
  [
    "a y that overflows on merging",
    store(plainCells.with(9, plainCells[9].with(3, 1e300))),
    /no finite rows/,
  ],
  ["a mean beyond any y", store(plainCells.with(9, plainCells[9].with(9, 1e300))), /no finite rows/],
  ["a cell too wide", store(plainCells.with(9, plainCells[9].with(1, 2e12))), /no finite rows/],
])("%s is refused, and changes nothing", (_, file, words) => {
  expectRefusal(() => Summary.fromJSON(file), "invalid-data", words);
  const summary = Summary.fromJSON(stored);
  expectRefusal(() => summary.merge(file), "invalid-data", words);
  expect(summary.toJSON()).toEqual(stored);
});
