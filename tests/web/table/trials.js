// Two trials of the reader, each decided by a seed. The tests run a few, and the fuzzer many.
import assert from "node:assert/strict";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { KernregError, parseTable, readTable, writeCsv } from "kernreg/table";
import { createRandom } from "../support/random.js";
import { expectedOf, randomTable, writers } from "./generated.js";
import { plain } from "./support.js";

const NAMES_AN_OPTION = /set the option (?:decimal|dateOrder)/i;
const FRAGMENTS = [
  ...'",;\t|\n\r #.-:/{}[]\\%$\0\ufeff\ud800<>',
  ...[
    '""',
    "\n\n",
    "\r\n",
    "NA",
    "1e999",
    "-Infinity",
    "null",
    "Total",
    "__proto__",
    "99999999",
    "2024-13-45",
  ],
];

function randomFile(random) {
  const columns = randomTable(random);
  const format = random.pick(["delimited", "delimited", "delimited", ...Object.keys(writers)]);
  return { columns, file: writers[format](columns, random) };
}

/** A sound file gives back its table, unless it is ambiguous and the reader says so. */
export async function roundTrip(seed, report = () => {}) {
  const { columns, file } = randomFile(createRandom(seed));
  report(file);
  const table = await readTable(file).catch((error) => assert.match(error.message, NAMES_AN_OPTION));
  if (!table || table.warnings.some((warning) => NAMES_AN_OPTION.test(warning))) return "ambiguous";
  assert.deepEqual(plain(table), expectedOf(columns));
  assert.deepEqual(table.warnings, []);
  assert.deepEqual(plain(parseTable(writeCsv(table))), plain(table));
  return "read";
}

function mutateText(text, random) {
  const at = random.integer(0, random.pick([Math.min(60, text.length), text.length]));
  const end = at + random.pick([0, 1, 1, 5, 50, text.length]);
  const fragment = random.pick(FRAGMENTS);
  const inserted = random.pick([
    "",
    fragment,
    fragment,
    fragment.repeat(5000),
    text.slice(at, end).repeat(3),
  ]);
  return text.slice(0, at) + inserted + text.slice(end);
}

function mutate(file, random) {
  if (typeof file === "string") return mutateText(file, random);
  const parts = unzipSync(file);
  const name = random.pick(Object.keys(parts));
  return zipSync({ ...parts, [name]: strToU8(mutateText(strFromU8(parts[name]), random)) });
}

function assertWellFormed({ columns, rowCount }) {
  assert.ok(rowCount > 0 && columns.length > 0);
  assert.equal(new Set(columns.map(({ name }) => name)).size, columns.length);
  for (const { type, values } of columns) {
    assert.equal(values.length, rowCount);
    const isSound =
      type === "text"
        ? (value) => typeof value === "string"
        : (value) => !Number.isFinite(value) === Number.isNaN(value);
    assert.ok(Array.from(values).every(isSound));
  }
}

/** A damaged file gives a well-formed table, or a `KernregError`. */
export async function damage(seed, report = () => {}) {
  const random = createRandom(seed);
  let { file } = randomFile(random);
  for (let count = random.integer(1, 4); count > 0; count--) file = mutate(file, random);
  const bytes = typeof file === "string" ? strToU8(file) : file;
  if (random.uniform() < 0.2) bytes[random.integer(0, bytes.length - 1)] = random.integer(0, 255);
  report(bytes);
  try {
    const table = await readTable(bytes);
    assertWellFormed(table);
    writeCsv(table);
    return "read";
  } catch (error) {
    if (!(error instanceof KernregError)) throw error;
    return "refused";
  }
}
