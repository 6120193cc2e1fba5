// The dates and decimals of other libraries and other frames, as values and as labels.
import { runInNewContext } from "node:vm";
import * as duckdb from "@duckdb/node-api";
import { Temporal } from "@js-temporal/polyfill";
import { reactive, ref } from "@vue/reactivity";
import dayjs from "dayjs";
import Decimal from "decimal.js";
import { smooth, Smoother, smoothGroups, toRows } from "kernreg";
import { additive, regress } from "kernreg/multivariate";
import { Summary } from "kernreg/summary";
import * as remote from "kernreg/worker";
import { DateTime } from "luxon";
import { describe, expect, test } from "vitest";
import { expectRefusal } from "../support/expectations.js";
import { columnsOf, DAY, polls, slope, START } from "./support.js";

const { date, share } = columnsOf(polls);
const instant = (time) => Temporal.Instant.fromEpochMilliseconds(time);
const plain = (time) => instant(time).toZonedDateTimeISO("UTC").toPlainDateTime();

const DATES = {
  "another frame's Date": runInNewContext("(time) => new Date(time)"),
  "Day.js": (time) => dayjs(time),
  Luxon: (time) => DateTime.fromMillis(time, { zone: "Asia/Tokyo" }),
  "reactive Luxon": (time) => reactive(DateTime.fromMillis(time)),
  "Temporal.Instant": instant,
  "Temporal.ZonedDateTime": (time) => instant(time).toZonedDateTimeISO("America/New_York"),
  "Temporal.PlainDateTime": plain,
  "Temporal.PlainDate": (time) => plain(time).toPlainDate(),
  "Temporal.PlainDate in another calendar": (time) => plain(time).toPlainDate().withCalendar("hebrew"),
  "DuckDB's DATE": (time) => new duckdb.DuckDBDateValue(time / DAY),
  "DuckDB's TIMESTAMP": (time) => new duckdb.DuckDBTimestampValue(BigInt(time) * 1000n),
  "DuckDB's TIMESTAMPTZ": (time) => new duckdb.DuckDBTimestampTZValue(BigInt(time) * 1000n),
  "DuckDB's TIMESTAMP_S": (time) => new duckdb.DuckDBTimestampSecondsValue(BigInt(time / 1000)),
  "DuckDB's TIMESTAMP_NS": (time) => new duckdb.DuckDBTimestampNanosecondsValue(BigInt(time) * 1_000_000n),
};

const DECIMALS = {
  "DuckDB's DECIMAL": (value) => new duckdb.DuckDBDecimalValue(BigInt(Math.round(100 * value)), 9, 2),
  "decimal.js": (value) => new Decimal(value),
};

/** Two equal labels that are different objects make one group, keyed by the first. */
async function expectTwoGroups(labelOf) {
  const rows = polls.map((poll, row) => ({ ...poll, label: labelOf(row % 2) }));
  const expected = [...smoothGroups(polls, { ...slope, by: "party" }).values()];
  for (const fit of [smoothGroups, remote.smoothGroups]) {
    const groups = await fit(rows, { ...slope, by: "label" });
    expect([...groups.values()]).toEqual(expected);
    expect([...groups.keys()][1]).toBe(rows[1].label);
  }
  const clustered = (fit, cluster) => fit(rows, { x: "date", y: "share", cluster, interval: 0.95 });
  for (const fit of [smooth, remote.smooth]) {
    expect(await clustered(fit, (_, row) => labelOf(row % 6))).toEqual(
      clustered(smooth, (_, row) => row % 6),
    );
  }
}

describe.each(Object.entries(DATES))("%s", (_, make) => {
  const rows = polls.map((poll) => ({ ...poll, date: make(poll.date.getTime()) }));

  test("is a date as x, in at and in a model", async () => {
    const expected = smooth(polls, { ...slope, points: undefined, at: [date[9]] });
    for (const fit of [smooth, remote.smooth]) {
      expect(await fit(rows, { ...slope, points: undefined, at: [rows[9].date] })).toEqual(expected);
    }
    const options = { x: ["date"], y: "share", bandwidth: { date: "9 days" } };
    expect(await (await remote.regress(rows, options)).predict(rows)).toEqual(
      regress(polls, options).predict(polls),
    );
  });

  test("labels a group by its value", () => expectTwoGroups((k) => make(START + k * DAY)));

  test("is a level by its value", () => {
    const waves = polls.map((_, row) => make(START + (row % 2) * DAY));
    const { predictors } = regress({ waves }, share, {
      types: { waves: "unordered" },
      bandwidth: { waves: 0.1 },
    });
    expect(predictors[0].levels).toEqual([date[0].toISOString(), date[1].toISOString()]);
  });
});

describe.each(Object.entries(DECIMALS))("%s", (_, make) => {
  test("is a number", async () => {
    const weights = polls.map(({ size }) => size / 4);
    for (const fit of [smooth, remote.smooth]) {
      expect(await fit(date, share.map(make), { weights: weights.map(make) })).toEqual(
        smooth(date, share, { weights }),
      );
    }
  });

  test("labels a group by its value", () => expectTwoGroups((k) => make(k / 4)));
});

const records = Array.from({ length: 6 }, () => ({}));

test.each([
  ["arrays, by their items", (k) => [k % 2 ? "a,b" : "a", k % 2 ? "c" : "b,c", new Date(START + (k >> 1))]],
  ["UUIDs, by their text", (k) => duckdb.DuckDBUUIDValue.fromUint128(BigInt(k))],
  ["decimals that one double would hold", (k) => new Decimal("1e18").plus(k)],
  ["plain objects, by identity", (k) => records[k]],
])("labels may be %s", (_, labelOf) => expectTwoGroups(labelOf));

test("a date is not the label that its number or its text is", () => {
  const labels = [date[0], START, date[0].toISOString()];
  expect(smoothGroups(polls, { ...slope, by: (_, row) => labels[row % 3] }).size).toBe(3);
});

test.each([dayjs("never"), DateTime.invalid("never"), new Decimal(NaN)])("%s is missing", (missing) => {
  expect(smooth(date, share.with(3, missing))).toEqual(smooth(date, share.with(3, null)));
});

test.each([
  ["an array", [3]],
  ["a plain object", { value: 3 }],
  ["one with no prototype", Object.create(null)],
  ["a time of day", Temporal.PlainTime.from("10:30")],
  ["a duration", Temporal.Duration.from({ days: 3 })],
  ["an interval", new duckdb.DuckDBIntervalValue(0, 3, 0n)],
])("%s is refused", (_, value) => {
  expectRefusal(() => smooth(date, share.with(3, value)), "invalid-data", /y at row 3/, /Convert it/);
});

test("the typed arrays and Maps of another frame are read", () => {
  const foreign = (code, values) => runInNewContext(code, { values });
  const days = polls.map((_, day) => day);
  const [x, y] = [
    foreign("BigInt64Array.from(values, BigInt)", days),
    foreign("Float64Array.from(values)", share),
  ];
  expect(smooth(x, y)).toEqual(smooth(days, share));
  const groups = smoothGroups(polls, { ...slope, by: "party" });
  expect(toRows(foreign("new Map(values)", groups))).toEqual(toRows(groups));
});

test("the objects that hold memory work inside Vue's ref", async () => {
  const fields = { x: "date", y: "share" };
  const state = ref({
    smoother: new Smoother(polls, fields),
    remote: await remote.Smoother.create(polls, fields),
    summary: new Summary({ resolution: "1 day" }),
    model: additive(polls, { x: ["date", "size"], y: "share" }),
    groups: smoothGroups(polls, { ...fields, by: "party" }),
  }).value;
  expect(state.smoother.smooth()).toEqual(smooth(polls, fields));
  expect(await state.remote.smooth(reactive({ at: [date[9]] }))).toEqual(
    smooth(polls, { ...fields, at: [date[9]] }),
  );
  expect(state.summary.add(polls, fields).merge(state.summary).n).toBe(120);
  expect(state.model.predict(polls)).toHaveLength(60);
  expect(toRows(state.groups)).toEqual(toRows(smoothGroups(polls, { ...fields, by: "party" })));
  for (const name of ["smoother", "remote", "summary", "model"]) state[name].dispose();
  expectRefusal(() => state.smoother.smooth(), "disposed");
});

test("DuckDB's own answer is read as rows and as columns", async () => {
  const database = await duckdb.DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  const connection = await database.connect();
  const answer = await connection.runAndReadAll(`
    SELECT DATE '2024-01-01' + i::INT AS date, (i / 4)::DECIMAL(9, 2) AS share, DATE '2020-01-01' + (i % 2)::INT AS wave
    FROM range(60) AS days(i)`);
  connection.closeSync();
  database.closeSync();
  for (const data of [answer.getRowObjects(), answer.getColumnsObject()]) {
    const curves = [...smoothGroups(data, { ...slope, by: "wave" }).values()];
    expect(curves.map(({ y }) => y[4])).toEqual([expect.closeTo(0.25, 9), expect.closeTo(0.25, 9)]);
  }
});
