// What takes a whole column to read: its cells, their order and its name.
import { parseTable, readTableChunks } from "kernreg/table";
import { describe, expect, test } from "vitest";
import { plain } from "./support.js";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const list = (length, itemAt) => Array.from({ length }, (_, i) => itemAt(i));
const two = (number) => String(number).padStart(2, "0");
const isoDay = (...fields) => new Date(Date.UTC(...fields)).toJSON().slice(0, 10);

/** The first column of a file of tabs. */
function read(cells, { name = "v", ...options } = {}) {
  const table = parseTable(`${name}\tid\n${cells.map((cell, i) => `${cell}\t${i}`).join("\n")}`, options);
  return { ...table.columns[0], values: plain(table)[name], warnings: table.warnings };
}
const warning = (words) => [expect.stringContaining(words)];

describe("months", () => {
  const monthly = (spell, year = 2019) => list(36, (i) => spell(year + Math.floor(i / 12), (i % 12) + 1));

  test.each([
    ["Jan-19", "v", (year, month) => `${MONTHS[month - 1]}-${year % 100}`],
    ["19-Jan", "v", (year, month) => `${year % 100}-${MONTHS[month - 1]}`],
    ["Jan '19", "v", (year, month) => `${MONTHS[month - 1]} '${year % 100}`],
    ["01.2019", "v", (year, month) => `${two(month)}.${year}`],
    ["2019.01, with October as 2019.1", "v", (year, month) => Number(`${year}.${two(month)}`)],
    ["201901", "v", (year, month) => `${year}${two(month)}`],
    ["2/1/2019", "v", (year, month) => `${month}/1/${year}`],
    ["1/2/2019", "v", (year, month) => `1/${month}/${year}`],
    ["01/02/19", "v", (year, month) => `01/${two(month)}/${year % 100}`],
  ])("are read from %s", (_, name, spell) => {
    const values = list(36, (i) => isoDay(2019, i));
    expect(read(monthly(spell), { name })).toMatchObject({ values, warnings: [] });
    expect(read(monthly(spell).reverse(), { name }).values).toEqual(values.reverse());
  });

  test("in digits need a date's name if they are few", () => {
    expect(read([202011, 202012], { name: "Month" }).values).toEqual(["2020-11-01", "2020-12-01"]);
    expect(read([202011, 202012]).values).toEqual([202011, 202012]);
  });

  test("of one year do not show whether the day comes first", () => {
    expect(() => read(list(12, (i) => `${i + 1}/1/2011`))).toThrow(/dateOrder/);
  });

  test("are read in a panel whose first thousand rows are one month", () => {
    const cells = list(3000, (i) => `${MONTHS[Math.floor(i / 1000)]}-19`);
    expect(new Set(read(cells).values)).toEqual(new Set(["2019-01-01", "2019-02-01", "2019-03-01"]));
  });

  test.each([1949, 1967])("with years of two digits run unbroken from %d", (year) => {
    const cells = monthly((each, month) => `${MONTHS[month - 1]}-${each % 100}`, year);
    const values = list(36, (i) => isoDay(year, i));
    expect(read(cells)).toMatchObject({ values, warnings: warning(`${year} to ${year + 2}`) });
  });

  test("beside years and quarters are reported", () => {
    expect(read(["1989", "1989 Q1", "1989 JAN", "1989 FEB"]).warnings).toEqual(warning("mixes periods"));
  });
});

describe("names of months", () => {
  const languages = "de de-AT fr es pt it nl sv fi pl cs hr hu ro tr el ru uk id sw he hi ja ko".split(" ");

  test.each(languages)("are read as Intl writes them in %s", (language) => {
    for (const month of ["long", "short"]) {
      const format = new Intl.DateTimeFormat(language, {
        day: "numeric",
        month,
        year: "numeric",
        timeZone: "UTC",
      });
      const cells = list(12, (i) => format.format(Date.UTC(2024, i, 15)));
      expect(read(cells)).toMatchObject({ values: list(12, (i) => isoDay(2024, i, 15)), warnings: [] });
    }
  });

  test.each([
    [
      ["15-Mrz-24", "1-Okt-24"],
      ["2024-03-15", "2024-10-01"],
    ],
    [
      ["1er fevrier 2024", "lundi 5 AOÛT 2024"],
      ["2024-02-01", "2024-08-05"],
    ],
    [
      ["1 listopada 2024", "1 grudnia 2024"],
      ["2024-11-01", "2024-12-01"],
    ],
    [
      ["1 listopada 2024", "1 prosinca 2024"],
      ["2024-10-01", "2024-12-01"],
    ],
  ])("are read from %j", (cells, values) => {
    expect(read(cells).values).toEqual(values);
  });
});

describe("weeks", () => {
  test("begin on their Monday", () => {
    const values = ["2020-12-28", "2024-01-01", "2024-01-03", null];
    expect(read(["2020-W53", "2024W01", "2024-W01-3", "2024-W53"]).values).toEqual(values);
  });

  test("without a W are known by the column's name, or by running past 12", () => {
    const values = list(20, (i) => isoDay(2024, 0, 1 + 7 * i));
    const cells = list(20, (i) => `2024-${two(i + 1)}`);
    expect(read(cells)).toMatchObject({ values, warnings: warning("ISO weeks") });
    expect(read(cells.slice(0, 5), { name: "year_week" })).toMatchObject({
      values: values.slice(0, 5),
      warnings: [],
    });
  });
});

test.each([
  ["10–12 Jan 2024", "2024-01-11"],
  ["10-12 Jan 2024", "2024-01-11"],
  ["Jan 10-11, 2024", "2024-01-10T12:00:00.000Z"],
  ["28 Jun – 2 Jul 2024", "2024-06-30"],
  ["28 Dec – 3 Jan 2024", "2023-12-31"],
  ["October 30 – November 3, 2024", "2024-11-01"],
  ["1/10 - 1/14/2024", "2024-01-12"],
  ["13.01.–15.01.2024", "2024-01-14"],
  ["10.–12. März 2024", "2024-03-11"],
  ["2024-01-01/2024-01-07", "2024-01-04"],
  ["Jan-Mar 2024", "2024-02-15"],
])("the range %s is read as its middle, with a warning", (text, date) => {
  expect(read([text])).toMatchObject({ values: [date], warnings: warning("its middle") });
});

describe("no date is invented", () => {
  test.each([
    ["10-12 Jan", list(8, (i) => `${i + 10}-${i + 12} Jan`)],
    ["Jan 10-12", list(8, (i) => `Jan ${i + 10}-${i + 12}`)],
    ["Jan-10", list(60, (i) => `${MONTHS[Math.floor(i / 20)]}-${10 + (i % 20)}`)],
  ])("%s has no year", (_, cells) => {
    expect(read(cells)).toMatchObject({ values: cells, warnings: warning("do not show their year") });
  });

  test.each([
    [list(8, (i) => `${2001 + i}/0${i + 2}`)],
    [list(25, (i) => `${1995 + i}-${two((96 + i) % 100)}`)],
    [["1950-1955", "1955-1960"]],
    [["0-4", "5-9", "10-14"]],
    [["Spring 2020", "Fall 2020"]],
    [["Marta 2019", "Julia 2020"]],
    [["Site 01", "Plot 02"]],
    [["1 listopada 2024", "2 listopada 2024"]],
  ])("%j stays text", (cells) => {
    expect(read(cells)).toMatchObject({ values: cells, warnings: [] });
  });

  test.each([
    ["id", list(30, (i) => 200_001 + i)],
    ["time", list(50, (i) => 200_001 + i)],
    ["weekly sales", list(9, (i) => 18_501 + 100 * i)],
    ["date", list(30, (i) => 1990 + i / 8)],
  ])("a column of %s stays numbers", (name, cells) => {
    expect(read(cells, { name }).values).toEqual(cells);
  });

  test("financial years are dates on request", () => {
    const { values, warnings } = read(["2001/02", "2002/03"], { types: { v: "date" } });
    expect([values, warnings]).toEqual([["2002-01-01", "2003-01-01"], warning("its middle")]);
  });

  test("a year of two digits comes first only where the order shows it, or the option", () => {
    const days = list(60, (i) => isoDay(2024, 0, 1 + i));
    expect(read(days.map((day) => day.slice(2)))).toMatchObject({ values: days, warnings: [] });
    const week = days.slice(12, 20);
    const cells = week.map((day) => day.slice(2));
    expect(read(cells)).toMatchObject({ values: cells, warnings: warning("dateOrder") });
    expect(read(cells, { dateOrder: "year-first" }).values).toEqual(week);
    expect(read(list(8, (i) => `31/12/${13 + i}`)).values).toEqual(list(8, (i) => `${2013 + i}-12-31`));
  });
});

test.each([
  [["00:30", "23:45"], [0.5, 23.75], "h", []],
  [["12:00 AM", "1:30 p.m."], [0, 13.5], "h", []],
  [["2:03:00", "30:15:00"], [2.05, 30.25], "h", []],
  [["58:30", "1:02:15"], [58.5, 62.25], "min", warning("minutes and seconds")],
])("the times %j are numbers", (cells, values, unit, warnings) => {
  expect(read(cells)).toMatchObject({ values, unit, warnings });
});

test.each(["8.25 p", "8.25 bep", "8.25r", "8.25 E", "8.25*", "8.25[a]", "8.25 [note 3]", "8.25 (LV)"])(
  "%s is a number with a flag, which is reported",
  (text) => {
    expect(read([text, text, ": c", "1"])).toMatchObject({
      values: [8.25, 8.25, NaN, 1],
      warnings: warning(text),
    });
  },
);

test.each(["5 k", "1.2 m", "3 bn", "1.2b", "12A"])("%s is no number with a flag", (text) => {
  expect(read([text, text]).type).toBe("text");
});

test.each([
  [["982", "1.013"], "v"],
  [["982", "1,013"], "v"],
  [["2,982", "1,013"], "Sample size"],
])("%j under %s has thousands, with a warning", (cells, name) => {
  const { values, warnings } = read(cells, { name });
  expect([values[1], warnings]).toEqual([1013, warning("thousands separator")]);
});

describe("a code for a missing value", () => {
  const carbon = list(20, (i) => 315 + 4 * i);

  test.each([
    [[-99.99], carbon],
    [[-9999, -999], list(20, (i) => i - 10)],
    [[-99.9], list(20, (i) => i * i)],
    [[-9, -9, -9], carbon],
    [[99], list(20, (i) => i % 5)],
    [[1e20], carbon],
  ])("%j is missing, with a warning", (codes, others) => {
    const { values, warnings } = read([...codes, ...others]);
    expect(values).toEqual([...codes.map(() => NaN), ...others]);
    expect(warnings).toEqual([...new Set(codes)].flatMap((code) => warning(`has ${code} in`)));
  });

  test.each([
    [list(20, (i) => 80 + i)],
    [list(40, (i) => 5 * i - 99)],
    [[1, 2, 3, 4, 5, 6, 7, 8, 5000]],
    [[1, 2, 99]],
  ])("is not among %j", (values) => {
    expect(read(values)).toMatchObject({ values, warnings: [] });
  });

  test("may be a date", () => {
    expect(read(["2020-01-01", "2021-01-01", "9999-12-31"]).values.at(-1)).toBeNull();
  });

  test("is the option's to name", () => {
    expect(read([-99.99, ...carbon], { missing: [] }).values[0]).toBe(-99.99);
    expect(read([-1, ...carbon], { missing: [-1] })).toMatchObject({
      values: [NaN, ...carbon],
      warnings: [],
    });
  });

  test("stays one in a chunk that holds nothing else", async () => {
    const text = `y\n${carbon.join("\n")}\n${"-99.99\n".repeat(400_000)}`;
    const values = [];
    for await (const { columns } of readTableChunks(text))
      values.push(...columns[0].values.filter(Number.isFinite));
    expect(values).toEqual(carbon);
  });
});
