import { parseTable, readTable } from "kernreg/table";
import { describe, expect, test } from "vitest";
import { plain, workbook } from "./support.js";

const CLEAN = "date,cost,shop\n2024-01-03,1250.5,Café\n2024-01-15,-3,Acme\n2024-02-02,0.25,Acme\n";
const EXPECTED = {
  date: ["2024-01-03", "2024-01-15", "2024-02-02"],
  cost: [1250.5, -3, 0.25],
  shop: ["Café", "Acme", "Acme"],
};
const RECORDS = EXPECTED.date.map((date, i) => ({ date, cost: EXPECTED.cost[i], shop: EXPECTED.shop[i] }));
const GRID = [Object.keys(EXPECTED), ...RECORDS.map(({ date, cost, shop }) => [new Date(date), cost, shop])];
const belowHeader = (line) => CLEAN.replace("\n", `\n${line}\n`);

describe("a file as people save it reads like the clean one", () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "mixed line ends": CLEAN.replace("\n", "\r\n"),
      "no last line end": CLEAN.trim(),
      tabs: CLEAN.replaceAll(",", "\t"),
      bars: CLEAN.replaceAll(",", "|"),
      "aligned by spaces": CLEAN.replaceAll(",", "   "),
      "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
      "Excel's sep line": `sep=;\n${CLEAN.replaceAll(",", ";")}`,
      "all quoted": CLEAN.replace(/[^,\n]+/g, '"$&"'),
      "spaces around cells": CLEAN.replaceAll(",", " , "),
      "a space before quotes": CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", "),
      "a delimiter after each row": CLEAN.replaceAll("\n", ",\n"),
      titles: `Costs\n2024\n\n${CLEAN}`,
      "padded titles": `Costs,,\n,,\n${CLEAN}`,
      "a title with commas": `Costs, by shop, in dollars\n${CLEAN}`,
      "a block of facts": `Exported,2024-03-01\nRows,3\n\n${CLEAN}`,
      comments: `# Costs, by shop, 2024\n#v2\n${belowHeader("# checked, twice")}`,
      "names in a comment": `# ${CLEAN}`,
      "a tab after each row": CLEAN.replaceAll("\n", "\t\n"),
      "tabs after the commas": CLEAN.replaceAll(",", ",\t"),
      "two rows of names": `When,How much,Where\n${CLEAN}`,
      "a row of units": belowHeader(",[USD],-"),
      "blank rows": `\n\n${CLEAN.replaceAll("\n", "\n\n,,\n  \n")}`,
      "the header repeated": `${CLEAN}date,cost,shop\n`,
      "UTF-8 with a byte-order mark": Buffer.from(`\ufeff${CLEAN}`),
      "UTF-16, little-endian": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      "UTF-16, big-endian": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
      "UTF-16 with no mark": Buffer.from(CLEAN, "utf16le"),
      "Windows-1252": Buffer.from(CLEAN.replace("1250.5", "\x801250.5"), "latin1"),
      "Windows-1252 after much ASCII": Buffer.from(`${"# filler\n".repeat(9000)}${CLEAN}`, "latin1"),
      JSON: JSON.stringify(RECORDS, null, 2),
      "JSON in a fence, with a comment": `\`\`\`json\n// costs\n${JSON.stringify(RECORDS, null, 2)}\n\`\`\`\n`,
      "JSON Lines below a comment": `# costs\n${RECORDS.map((record) => JSON.stringify(record)).join("\n")}`,
      "JSON in a wrapper": JSON.stringify({ meta: { tags: 1 }, result: { data: RECORDS } }),
      "JSON columns": JSON.stringify(EXPECTED),
      "JSON arrays": JSON.stringify([GRID[0], ...RECORDS.map(Object.values)]),
      "pandas split": JSON.stringify({
        columns: GRID[0],
        index: [0, 1, 2],
        data: RECORDS.map(Object.values),
      }),
      "pandas columns": JSON.stringify(EXPECTED, (_, value) => (Array.isArray(value) ? { ...value } : value)),
      "JSON Lines": RECORDS.map((record) => `${JSON.stringify(record)}\r\n\r\n`).join(""),
      xlsx: workbook({ Costs: GRID }),
      "xlsx with a title and a margin": workbook({
        Costs: [["Costs"], [], ...GRID.map((row) => [null, ...row])],
      }),
    }),
  )("%s", async (_, source) => {
    const table = await readTable(new Blob([source]));
    expect(plain(table)).toEqual(EXPECTED);
    expect(table).toMatchObject({ rowCount: 3, warnings: [] });
  });
});

test.each([
  ["no header", "1,2\n3,4", { "column 1": [1, 3], "column 2": [2, 4] }],
  [
    "no header, and a gap in the first row",
    "1,\n3,4\n5,6",
    { "column 1": [1, 3, 5], "column 2": [NaN, 4, 6] },
  ],
  ["no header, and labels", "a,2\nb,4", { "column 1": ["a", "b"], "column 2": [2, 4] }],
  ["years as names", "land,2019,2020\nA,1,2\nB,3,4", { land: ["A", "B"], 2019: [1, 3], 2020: [2, 4] }],
  ["R's row names", '"x" "y"\n"1" 5 6\n"2" 7 8', { "column 1": [1, 2], x: [5, 7], y: [6, 8] }],
  ["blank and repeated names", "x,,x\n1,2,3", { x: [1], "column 2": [2], "x (3)": [3] }],
  ["one column of decimal commas", "size\n1,5\n2,25", { size: [1.5, 2.25] }],
  ["one column of words", "town name\nNew York\nSan Jose", { "town name": ["New York", "San Jose"] }],
  ["short rows", "x,y\n1,2\n3\n4,5", { x: [1, 3, 4], y: [2, NaN, 5] }],
  ["a last label without a value", "g,y\na,2\nb,3\nc,", { g: ["a", "b", "c"], y: [2, 3, NaN] }],
  ["a first label that looks like a unit", "g,y\nA,\nB,2", { g: ["A", "B"], y: [NaN, 2] }],
  ["labels that begin with #", "#,y\n#1,2\n#2,3", { "#": ["#1", "#2"], y: [2, 3] }],
  ["line breaks and quotes in a cell", 'g,y\n"a\n""b""",2', { g: ['a\n"b"'], y: [2] }],
  [
    "Total as a group",
    "g,y\nA,1\nTotal,2\nA,3\nTotal,4",
    { g: ["A", "Total", "A", "Total"], y: [1, 2, 3, 4] },
  ],
  ["keys that come and go", '{"a":1}\n{"b":{"c":"x"},"a":NaN}', { a: [1, NaN], "b.c": ["", "x"] }],
  ["a list of numbers", "[1, 2.5]", { "column 1": [1, 2.5] }],
])("%s", (_, text, expected) => {
  expect(plain(parseTable(text))).toEqual(expected);
});

test("a first row of stray words is not taken for the names", () => {
  expect(plain(parseTable("g,y\na,pending\nb,2\nc,3\nd,4"))).toEqual({ g: [..."abcd"], y: [NaN, 2, 3, 4] });
});

test("a total and notes below the table are left out, and reported", () => {
  const table = parseTable(`${CLEAN}Total,1247.75,\n\nSource: our books`);
  expect(plain(table)).toEqual(EXPECTED);
  expect(table.warnings).toEqual([
    expect.stringMatching(/^Row 5 \("Total"\)/),
    expect.stringMatching(/^Row 7/),
  ]);
});

test("options override what the file suggests", () => {
  expect(
    plain(parseTable("9:9\n1:2\n03:4", { skip: 1, header: true, delimiter: ":", types: { 1: "text" } })),
  ).toEqual({ 1: ["03"], 2: [4] });
  expect(plain(parseTable("a,b\nc,d", { header: false, columns: ["column 2"] }))).toEqual({
    "column 2": ["b", "d"],
  });
});

test("of several sheets the longest is read, unless one is named", async () => {
  const file = workbook({ Notes: [["k"], [7]], Costs: GRID });
  const table = await readTable(file);
  expect(plain(table)).toEqual(EXPECTED);
  expect(table.warnings[0]).toMatch(/"Costs" was read/);
  expect(plain(await readTable(file, { sheet: "Notes" }))).toEqual({ k: [7] });
  await expect(readTable(file, { sheet: 3 })).rejects.toThrow(/sheets are "Notes", "Costs"/);
});

test("a byte-order mark wins over a stray byte, and over the option", async () => {
  const bytes = Buffer.from("\xef\xbb\xbfy,g\n1,\xe9", "latin1");
  expect(plain(await readTable(bytes))).toEqual({ y: [1], g: ["\ufffd"] });
  expect(plain(await readTable(bytes, { encoding: "windows-1251" }))).toEqual({ y: [1], g: ["\ufffd"] });
});

test.each(["Größe", "Niño", "Århus ø"])("many rows of %s are Windows-1252", async (word) => {
  const bytes = Buffer.from(`y,g\n${`1,${word}\n`.repeat(50)}`, "latin1");
  expect(new Set(plain(await readTable(bytes)).g)).toEqual(new Set([word]));
});

test("another encoding is read when it is named", async () => {
  const bytes = Buffer.from("g,y\n\xe4\xe0,1", "latin1");
  expect(plain(await readTable(bytes, { encoding: "windows-1251" })).g).toEqual(["да"]);
});

test.each(["\t", ";", "|"])(
  "%j is the delimiter, though commas cut every row alike as well",
  async (delimiter) => {
    const text = ["cost, net|shop|town", "12,25|a|b", "7,5|c|d"].join("\n").replaceAll("|", delimiter);
    expect(plain(await readTable(text))).toEqual({
      "cost, net": [12.25, 7.5],
      shop: ["a", "c"],
      town: ["b", "d"],
    });
  },
);

test.each(["x,y\t\n1,2\t\n3,4\t\n", "x,\ty\n1,\t2\n3,\t4\n"])("tabs are only padding in %j", async (text) => {
  expect(plain(await readTable(text))).toEqual({ x: [1, 3], y: [2, 4] });
});

test.each([";", "|"])(
  "commas are the delimiter, though the last cell of every row holds %j",
  async (mark) => {
    const text = "x,y,score (home|away)\n1,2,3|0\n2,4,1|1\n".replaceAll("|", mark);
    expect(plain(await readTable(text))).toEqual({
      x: [1, 2],
      y: [2, 4],
      [`score (home${mark}away)`]: [`3${mark}0`, `1${mark}1`],
    });
  },
);
