// Every function that takes rows gives the same answer for every form of the same table.
import { reactive } from "@vue/reactivity";
import { tableFromArrays, tableFromIPC, tableToIPC } from "apache-arrow";
import * as kernreg from "kernreg";
import * as lite from "kernreg/lite";
import * as multivariate from "kernreg/multivariate";
import { Summary } from "kernreg/summary";
import { parseTable } from "kernreg/table";
import * as remote from "kernreg/worker";
import { describe, expect, test } from "vitest";
import { expectRefusal } from "../support/expectations.js";
import { columnsOf, polls, slope } from "./support.js";

const { smooth, smoothGroups, Smoother } = kernreg;
const columns = columnsOf(polls);
const arrow = tableFromArrays(columns);
const csv = polls.map(({ date, ...rest }) => [date.toISOString(), ...Object.values(rest)]).join("\n");

const forms = {
  "an object of columns": columns,
  "a table of ours": parseTable(`date,share,size,party\n${csv}`),
  "an Arrow table": arrow,
  "an Arrow table in chunks": tableFromIPC(tableToIPC(arrow.slice(0, 13).concat(arrow.slice(13)))),
  "an Arrow record batch": arrow.batches[0],
  "an object of Arrow vectors": Object.fromEntries(
    Object.keys(columns).map((name) => [name, arrow.getChild(name)]),
  ),
  "an Arrow table's toArray()": arrow.toArray(),
  "reactive rows": reactive(polls),
  "reactive columns": reactive(columns),
};

const fields = { x: "date", y: "share" };
const model = { x: ["date", "party"], y: "share", weights: "size" };

const calls = {
  smooth: (k, data) => k.smooth(data, { ...slope, weights: "size" }),
  "smooth, with labels": (k, data) => k.smooth(data, { ...fields, cluster: "size", interval: 0.95 }),
  "smooth, with trials": (k, data) => k.smooth(data, { x: "date", y: (_, i) => i % 2, trials: "size" }),
  "smooth, by an accessor": (k, data) =>
    k.smooth(data, { ...slope, y: (row, i) => row.share * row.size + i }),
  smoothGroups: (k, data) => k.smoothGroups(data, { ...slope, by: "party" }),
  lowess: (k, data) => k.lowess(data, fields),
  loess: (k, data) => k.loess(data, fields),
  spline: (k, data) => k.spline(data, fields),
  selectBandwidth: (k, data) => k.selectBandwidth(data, { ...fields, method: "plugin" }),
  density: (k, data) => k.density(data, { x: "date", weights: "size", bandwidth: "5 days" }),
  regress: async (k, data) =>
    (await k.regress(data, { ...model, bandwidth: { date: "9 days", party: 0.2 } })).predict(data),
  partiallyLinear: async (k, data) =>
    (await k.partiallyLinear(data, { linear: "size", smooth: "date", y: "share" })).predict(data),
  crossValidate: (k, data) =>
    k.crossValidate("regress", data, { ...model, bandwidth: { date: "9 days", party: 0.2 }, folds: 2 }),
};
const local = { ...kernreg, ...multivariate };

describe.each(Object.entries(forms))("%s", (_, data) => {
  test.each(Object.entries(calls))("%s, here and on a worker", async (_, call) => {
    const expected = await call(local, polls);
    expect(await call(local, data)).toEqual(expected);
    expect(await call(remote, data)).toEqual(expected);
  });

  test("kernreg/lite, a Smoother and a Summary", () => {
    expect(lite.smooth(data, fields)).toEqual(smooth(polls, fields));
    expect(new Smoother(data, fields).smooth()).toEqual(smooth(polls, fields));
    const summaryOf = (rows) => new Summary({ resolution: 1e8 }).add(rows, fields).toJSON();
    expect(summaryOf(data)).toEqual(summaryOf(polls));
  });

  test("a misspelt name is refused, with the right one", () => {
    expectRefusal(() => smooth(data, { x: "date", y: "shares" }), "invalid-option", /Did you mean "share"/);
  });
});

test.each(["an object of columns", "a table of ours", "an Arrow table"])(
  "an accessor of %s sees Dates",
  (form) => {
    expect(smooth(forms[form], { ...slope, x: (row) => row.date })).toEqual(smooth(polls, slope));
  },
);

test("columns of other lengths are refused, whichever they are", async () => {
  const short = (name) => ({ ...columns, [name]: columns[name].slice(1) });
  expectRefusal(() => smooth(short("share"), fields), "invalid-data", /59/, /60/);
  expectRefusal(
    () => smooth(short("size"), { ...fields, y: (row) => row.size }),
    "invalid-data",
    /size has 59/,
  );
  expectRefusal(() => smoothGroups(short("party"), { ...fields, by: "party" }), "invalid-data", /by has 59/);
  await expect(remote.smoothGroups(short("party"), { ...fields, by: "party" })).rejects.toThrow(/by has 59/);
});

test.each([null, 3, "polls.csv", {}, polls[0], Promise.resolve(polls)])("%s is no table", (data) => {
  expectRefusal(() => smooth(data, fields), "invalid-data", /rows, an object of columns or a table/);
});

test("a Map, and an array with the columns property of d3.csv, are rows", () => {
  const pairs = new Map(polls.map(({ date, share }) => [date, share]));
  expect(smooth(pairs, { ...slope, x: 0, y: 1 })).toEqual(smooth(polls, slope));
  expect(smooth(Object.assign([...polls], { columns: ["date"] }), slope)).toEqual(smooth(polls, slope));
});

test("a table's blank label leaves its row out, as a null does", () => {
  const table = parseTable(
    `a,b,who\n${polls.map((row, i) => [i, row.share, i === 5 ? "" : `s${i % 6}`]).join("\n")}`,
  );
  expect(smooth(table, { x: "a", y: "b", cluster: "who" }).dropped).toBe(1);
});
