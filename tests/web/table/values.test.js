import { parseTable } from "kernreg/table";
import { describe, expect, test } from "vitest";
import { createRandom } from "../support/random.js";
import { plain } from "./support.js";

function read(cells, { delimiter = "\t", ...options } = {}) {
  return parseTable(
    `id${delimiter}v\n${cells.map((cell, i) => `${i}${delimiter}"${cell}"`).join("\n")}`,
    options,
  );
}
const values = (cells, options) => plain(read(cells, options)).v;

test.each([
  ["1,234.5", 1234.5],
  ["1.234,5", 1234.5],
  ["1\u202f234,5", 1234.5],
  ["1'234'567", 1234567],
  ["12,34,567", 1234567],
  ["1,234,567,890,123,456.5", 1234567890123456.5],
  ["$1,200.50", 1200.5],
  ["-$5", -5],
  ["($5.25)", -5.25],
  ["5-", -5],
  ["−3,5 %", -3.5],
  ["12,50 €", 12.5],
  ["R$ 7", 7],
  ["CHF 7", 7],
  ["+.5", 0.5],
  ["1.5E-3", 0.0015],
  ["1,5e3", 1500],
  ["４５．２", 45.2],
  ["TRUE", 1],
])("%s is the number %d", (text, value) => {
  expect(values([text])).toEqual([value]);
});

test.each([
  ["2024-03-15T10:30:00+02:00", "2024-03-15T08:30:00.000Z"],
  ["2024-03-15 10:30:15.25 -0130", "2024-03-15T12:00:15.250Z"],
  ["2024-03-15 10:30:00 UTC", "2024-03-15T10:30:00.000Z"],
  ["0099-12-31", "0099-12-31"],
  ["2024/3/15", "2024-03-15"],
  ["15/03/2024 9:05", "2024-03-15T09:05:00.000Z"],
  ["3/15/24 12:05 AM", "2024-03-15T00:05:00.000Z"],
  ["3/15/99, 1:05:09 p.m.", "1999-03-15T13:05:09.000Z"],
  ["01.02.2024", "2024-02-01"],
  ["15-Mar-24", "2024-03-15"],
  ["15MAR2024", "2024-03-15"],
  ["Friday, March 15th, 2024", "2024-03-15"],
  ["Fri, 15 Mar 2024 10:30:00 GMT", "2024-03-15T10:30:00.000Z"],
  ["Fri Mar 15 2024 10:30:00 GMT+0100 (Central European Time)", "2024-03-15T09:30:00.000Z"],
  ["Sept. 2024", "2024-09-01"],
  ["2024-03", "2024-03-01"],
  ["2024M03", "2024-03-01"],
  ["2024 Q2", "2024-04-01"],
])("%s is the date %s", (text, date) => {
  expect(values([text])).toEqual([date]);
});

test("eight digits are a date only under a name that says so", () => {
  expect(plain(parseTable("Date,id\n20240315,20240315"))).toEqual({ Date: ["2024-03-15"], id: [20240315] });
});

test("numbers are read to the last bit, and ISO dates to the millisecond", () => {
  const { uniform } = createRandom(1);
  const texts = Array.from({ length: 5000 }, (_, i) => {
    const value = (uniform() - 0.5) * 10 ** ((i % 30) - 12);
    return i % 2 ? String(value) : value.toPrecision(1 + (i % 19));
  });
  expect(values(texts)).toEqual(texts.map(Number));
  expect(values(texts.map((text) => text.replace(".", ",")))).toEqual(texts.map(Number));
  const times = texts.map(() => Math.round((uniform() - 0.3) * 2e14));
  expect([...read(times.map((time) => new Date(time).toJSON())).columns[1].values]).toEqual(times);
});

test("the marks for a missing value are no strays, and stay as they are in text", () => {
  const marks = ["", "NA", "n/a", "#N/A", "NaN", "null", "-", "—", ".", ".."];
  const { columns, warnings } = read([...marks, "1"]);
  expect([...columns[1].values]).toEqual([...marks.map(() => NaN), 1]);
  expect(warnings).toEqual([]);
  expect(values(["NA", "ZA"])).toEqual(["NA", "ZA"]);
});

test.each(["oops", "0x1f", "Infinity", "1e999", "10²", "1$2", "--1", "12 34", "#DIV/0!", "<5", "2024-01-01"])(
  "%s among numbers is reported with its row, and neither retypes the column nor vanishes",
  (text) => {
    const { columns, warnings } = read(["1.5", "2", text, "4"]);
    expect(columns[1]).toMatchObject({ type: "number", strays: [{ index: 2, row: 4, text }], strayCount: 1 });
    expect([...columns[1].values]).toEqual([1.5, 2, NaN, 4]);
    expect(warnings[0]).toContain(`"${text}" in row 4`);
  },
);

test("a day that the calendar lacks is a stray", () => {
  expect(values(["2024-02-29", "2023-02-29", "2023-04-30", "2023-04-31", "2023-12-31"])).toEqual([
    "2024-02-29",
    null,
    "2023-04-30",
    null,
    "2023-12-31",
  ]);
});

test("a column keeps its unit, and a mixture of units is reported", () => {
  expect(read(["5%", "6%"]).columns[1].unit).toBe("%");
  expect(read(["$5", "€6"]).warnings).toEqual(['Column "v" mixes the units $ and €.']);
});

describe("text that can be read in two ways", () => {
  test("is refused with the row, both readings and the option", () => {
    expect(() => read(["01/02/2024", "03/04/2024"])).toThrow(
      /row 2 of column "v" could be 01 Feb 2024 or 02 Jan 2024.*dateOrder/,
    );
    expect(() => read(["1,234"])).toThrow(/could be 1234 or 1.234.*decimal/);
    expect(() => read(["1.234"], { delimiter: ";" })).toThrow(/decimal/);
    expect(() => read(["13/01/2024", "01/13/2024", "01/02/2024"])).toThrow(/dateOrder/);
  });

  test("is settled by that option, or left unread", () => {
    expect(values(["01/02/2024"], { dateOrder: "month-first" })).toEqual(["2024-01-02"]);
    expect(values(["01.02.2024"], { dateOrder: "month-first" })).toEqual(["2024-01-02"]);
    expect(values(["1.234"], { decimal: "," })).toEqual([1234]);
    expect(plain(read(["01/02/2024"], { columns: ["id"] }))).toEqual({ id: [0] });
  });

  test("is settled by one row, however late", () => {
    const early = (text) => Array(20_000).fill(text);
    expect(values([...early("01/02/2024"), "01/13/2024"])[0]).toBe("2024-01-02");
    expect(values([...early("1.234"), "1.234.567"])[0]).toBe(1234);
    expect(values(["01.02.2024", "01.13.2024"])[0]).toBe("2024-01-02");
  });

  test("is settled by another column", () => {
    expect(plain(parseTable("a\tb\n1.234\t2,5"))).toEqual({ a: [1234], b: [2.5] });
  });

  test("follows the delimiter's custom, and says so", () => {
    const table = read(["1,234"], { delimiter: "," });
    expect(plain(table).v).toEqual([1234]);
    expect(table.warnings[0]).toMatch(/thousands separator/);
    expect(values(["1,234"], { delimiter: ";" })).toEqual([1.234]);
    expect(read(["1.234"], { delimiter: "," }).warnings).toEqual([]);
  });
});

test("percentages beside bare numbers are reported, but not beside 0 or a gap", () => {
  const mixed = read(["5%", "0.06", "7%"]);
  expect(mixed.warnings).toEqual([expect.stringContaining("mixes numbers in % with 1 that lack")]);
  expect(mixed.columns[1].unit).toBeUndefined();
  expect(read(["5%", "0", "0%", "NA"]).warnings).toEqual([]);
  expect(read(["$5", "6"]).warnings).toEqual([]);
});

test("serial days are numbers with a warning under the name of a date, and dates in a column of dates", () => {
  const text = "Date,y\n45294,1\n45295.5,2\n";
  expect(parseTable(text).warnings).toEqual([expect.stringContaining("serial days")]);
  expect(parseTable(`start_${text}`).warnings).toEqual([expect.stringContaining("serial days")]);
  const { values } = parseTable(text, { types: { Date: "date" } }).columns[0];
  expect([...values]).toEqual([Date.UTC(2024, 0, 3), Date.UTC(2024, 0, 4, 12)]);
});

test("a number far from a column's dates is a stray, not a serial day", () => {
  const days = Array.from({ length: 20 }, (_, day) => `2024-01-${10 + day},1`);
  const { columns, warnings } = parseTable(["when,y", ...days, "12345,1", "45330,1"].join("\n"));
  expect([...columns[0].values.slice(20)]).toEqual([NaN, Date.UTC(2024, 1, 8)]);
  expect(warnings).toEqual([expect.stringContaining('"12345" in row 22')]);
});
