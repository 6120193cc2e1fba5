// What the summary query must do on every engine.
import { smooth } from "kernreg";
import { Summary, summarySql } from "kernreg/summary";
import { beforeAll, expect, test } from "vitest";
import { expectClose, expectRefusal } from "../web/support/expectations.js";
import { column, standardDeviation } from "../web/support/numbers.js";
import { createRandom } from "../web/support/random.js";

const DAY = 86_400_000;
const TABLE = 'odd "table"; `--';
const ODD = 'it\'s a "y".`z` \\';
const ROWS = 1500;

const random = createRandom(7);
const x = column(ROWS, () => random.uniform(-0.5, 0.5));
const y = x.map((value) => Math.sin(6 * value) + 0.3 * random.normal());
const w = column(ROWS, (i) => (i % 50 === 9 ? 0 : random.uniform(0.1, 4)));
const time = x.map((value) => Date.UTC(2026, 2, 20) + Math.round(400 * DAY * value));
const at = (values, row, value) => Array.from(values).with(row, value);
const iso = (value) => new Date(value).toISOString();

/** Each column's type, its values, and how one is written. */
const COLUMNS = {
  x: ["double", x],
  y: ["double", y],
  w: ["double", w],
  [ODD]: ["double", y],
  big_x: ["double", x.map((value) => 1e9 + value)],
  big_y: ["double", y.map((value) => 1e7 + value)],
  far_x: ["double", at(at(x, 0, 1e300), 1, -1e17)],
  holed_x: ["double", at(at(x, 0, null), 1, NaN)],
  holed_y: ["double", at(at(y, 2, null), 3, NaN)],
  holed_w: ["double", at(at(w, 4, null), 5, NaN)],
  infinite: ["double", at(x, 0, Infinity)],
  negative: ["double", at(w, 0, -0.01)],
  nothing: ["double", Array(ROWS).fill(null)],
  whole: ["integer", x.map((value) => Math.round(1000 * value))],
  outcome: [
    "boolean",
    at(
      y.map((value) => Number(value > 0)),
      6,
      null,
    ),
    (value) => value === 1,
  ],
  kept: ["boolean", w.map((value) => Number(value > 1)), (value) => value === 1],
  tiny_w: ["double", w.map((value, row) => value * 10 ** -(row % 3 ? row % 322 : 0))],
  tiny_y: ["double", y.map((value) => 1e-170 * value)],
  zoned: ["zoned", time, (value) => iso(value).replace("Z", "+00:00")],
  unzoned: ["unzoned", time, (value) => iso(value).slice(0, -1)],
  day: ["date", time.map((value) => DAY * Math.floor(value / DAY)), (value) => iso(value).slice(0, 10)],
};

const CURVES = {
  "plain columns": { x: "x", y: "y", resolution: 0.01 },
  "columns whose names are swapped": { x: "y", y: "x", resolution: 0.05 },
  "a name full of quotes": { x: "x", y: ODD, resolution: 0.01 },
  "weights, some of them 0": { x: "x", y: "y", weights: "w", resolution: 0.01 },
  "large offsets": { x: "big_x", y: "big_y", resolution: 0.01 },
  "far-off x": { x: "far_x", y: "y", resolution: 0.01 },
  "nulls and NaN": { x: "holed_x", y: "holed_y", weights: "holed_w", resolution: 0.01 },
  integers: { x: "whole", y: "whole", resolution: 7 },
  booleans: { x: "x", y: "outcome", weights: "kept", resolution: 0.01 },
  "weights whose products underflow": { x: "x", y: "y", weights: "tiny_w", resolution: 0.01 },
  "timestamps with a zone": { x: "zoned", y: "y", resolution: "3 days" },
  "timestamps without one": { x: "unzoned", y: "y", resolution: 3 * DAY, temporal: true },
  dates: { x: "day", y: "y", resolution: "week" },
};

const QUERIES = {
  ...CURVES,
  infiniteX: { x: "infinite", y: "y", resolution: 0.01 },
  infiniteY: { x: "x", y: "infinite", resolution: 0.01 },
  negative: { x: "x", y: "y", weights: "negative", resolution: 0.01 },
  nothing: { x: "x", y: "nothing", resolution: 0.01 },
  tinyY: { x: "x", y: "tiny_y", resolution: 0.01 },
  zonedAsNumbers: { x: "zoned", y: "y", resolution: DAY },
  unzonedAsNumbers: { x: "unzoned", y: "y", resolution: DAY },
  daysAsNumbers: { x: "day", y: "y", resolution: DAY },
  zonedY: { x: "x", y: "zoned", resolution: 0.01 },
};

function createTable({ create, quote, types }) {
  const quoted = (name) => quote + name.replaceAll(quote, quote + quote) + quote;
  const columns = Object.entries(COLUMNS);
  const textOf = ([, [, values, write = String]], row) =>
    values[row] === null ? "NULL" : `'${write(values[row])}'`;
  const rows = Array.from(x, (_, row) => `(${columns.map((each) => textOf(each, row))})`);
  const casts = columns.map(
    ([name, [type]], k) => `CAST(c${k} AS ${types[type] ?? type}) AS ${quoted(name)}`,
  );
  const names = columns.map((_, k) => `c${k}`);
  return `${create} ${quoted(TABLE)} AS SELECT ${casts} FROM (VALUES ${rows}) AS given(${names})`;
}

/**
 * `engine.run(setUp, queries)` promises each query's answer, or `{ error }`, in a session whose time zone is not UTC.
 * The rest of `engine` says how a table is made there.
 */
export function testSummarySql(dialect, engine) {
  const answers = {};
  beforeAll(async () => {
    const queries = Object.values(QUERIES).map((options) =>
      summarySql({ dialect, table: TABLE, ...options }),
    );
    const results = await engine.run(createTable(engine), queries);
    Object.keys(QUERIES).forEach((name, k) => (answers[name] = results[k]));
  });

  test.each(Object.entries(CURVES))(`${dialect} gives the rows' own curves: %s`, (name, options) => {
    expect(answers[name].error).toBeUndefined();
    const { resolution, temporal } = options;
    const [xs, ys, weights] = [options.x, options.y, options.weights].map((key) => COLUMNS[key]?.[1]);
    const queried = Summary.fromRows(answers[name], { resolution });
    const streamed = new Summary({ resolution, temporal }).add(xs, ys, weights);
    for (const key of ["n", "dropped", "size", "temporal"]) expect(queried[key], key).toBe(streamed[key]);

    const sd = standardDeviation(ys.filter(Number.isFinite));
    const locations = xs.slice(10, 110);
    const fit = { bandwidth: 3 * queried.resolution, at: locations };
    expectClose(queried.smooth(fit).y, smooth(xs, ys, { ...fit, weights }).y, 1e-8 * sd);
    const band = { interval: 0.95, at: locations };
    expectClose(queried.smooth(band).upper, streamed.smooth(band).upper, 1e-6 * sd);
  });

  test(`${dialect}: a y whose squares underflow keeps its curve`, () => {
    const fit = { bandwidth: 0.03, points: 50 };
    expectClose(Summary.fromRows(answers.tinyY).smooth(fit).y, smooth(x, COLUMNS.tiny_y[1], fit).y, 1e-178);
  });

  test.each(["zonedAsNumbers", "unzonedAsNumbers", "daysAsNumbers", "zonedY"])(
    `${dialect} fails rather than take dates for numbers: %s`,
    (name) => expect(answers[name].error).toMatch(/cast|holds dates/i),
  );

  test(`${dialect}: infinities and negative weights are refused`, () => {
    expectRefusal(() => Summary.fromRows(answers.infiniteX), "invalid-data", /finite/);
    expectRefusal(() => Summary.fromRows(answers.infiniteY), "invalid-data", /finite/);
    expectRefusal(() => Summary.fromRows(answers.negative), "invalid-data", /-0.01/, /negative/);
  });

  test(`${dialect}: a table with no usable row gives an empty summary`, () => {
    expect(Summary.fromRows(answers.nothing)).toMatchObject({ n: 0, dropped: ROWS, size: 0 });
  });

  return answers;
}
