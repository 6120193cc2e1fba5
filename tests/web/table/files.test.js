import { zipSync } from "fflate";
import { KernregError, parseTable, readTable, readTableChunks, writeCsv } from "kernreg/table";
import { expect, test } from "vitest";
import { createRandom } from "../support/random.js";
import { plain, workbook } from "./support.js";

function claimingSize(size, text) {
  return Object.defineProperty(new Blob([text]), "size", { value: size });
}

function withUnpackedSize(size) {
  const bytes = Buffer.from(zipSync({ "sheet.xml": new Uint8Array(1) }, { level: 0 }));
  bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
  return bytes;
}

test.each([
  ["nothing", "", "invalid-data", /empty/],
  ["blank lines", "\n \n,,\n", "invalid-data", /empty/],
  ["an empty list", "[]", "invalid-data", /empty/],
  ["names alone", "x,y\n", "invalid-data", /no rows of data/],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "invalid-data", /binary/],
  ["a web page", "<!DOCTYPE html><p>Not found", "invalid-data", /web page/],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "invalid-data", /old xls/],
  ["another zip", zipSync({ "a.txt": new Uint8Array(1) }), "invalid-data", /zip archive/],
  ["broken JSON", '[{"a":1},', "invalid-data", /not valid JSON/],
  ["a broken line of JSON", '{"a":1}\n{"a":}', "invalid-data", /Row 2 is not valid JSON/],
  ["an open quote", 'x,y\n1,2\n3,"4\n5,6', "invalid-data", /Row 3 has a quote/],
  ["an unquoted comma", "x,y\n1,2\n3,4,000\n5,6", "invalid-data", /Row 3 has 3 cells/],
  ["an unquoted comma in every row", "x,y\n5,2,000\n3,4,000\n7,6,000", "invalid-data", /has 3 cells/],
  ["a gap among spaces", `x y z\n${"1 2 3\n".repeat(9)}4   6`, "invalid-data", /Row 11 lacks a cell/],
  ["an endless row", "a".repeat(5e6), "too-large", /does not end/],
  ["an open quote in a long file", `x,y\n1,"2\n${"3,4\n".repeat(11e5)}`, "invalid-data", /Row 2 .* quote/],
  ["no file", 3, "invalid-data", /File, a Blob/],
  ["too many bytes", claimingSize(1e9 + 1, "x\n1"), "too-large", /readTableChunks/],
  ["too much JSON", claimingSize(3e8, '[{"a":1}]'), "too-large", /JSON/],
  ["too much in a workbook", withUnpackedSize(4e8), "too-large", /unpacked/],
  ["too many columns", "1,".repeat(20_001), "too-large", /columns/],
])("%s is refused with the cause", async (_, source, code, message) => {
  const error = await readTable(source).catch((caught) => caught);
  expect(error).toBeInstanceOf(KernregError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  [{ delimeter: ";" }, /Did you mean "delimiter"/],
  [{ columns: ["cots"] }, /Did you mean "cost"/],
  [{ types: { cost: "money" } }, /types.cost/],
  [{ sheet: "Costs" }, /no workbook/],
  [{ encoding: "klingon" }, /encoding/],
])("the options %o are refused", async (options, message) => {
  await expect(readTable("cost\n1", options)).rejects.toThrow(message);
});

test("chunks add up to the whole, wherever quotes, line ends and characters are cut", async () => {
  const n = 80_000;
  const day = (i) => (i < n / 2 ? "01/02/2024" : "13/02/2024");
  const lines = Array.from(
    { length: n },
    (_, i) => `${day(i)},${i === n - 1 ? "?!" : i},"é€\r\n""${i}"""\r\n`,
  );
  const file = new Blob([`day,i,note\r\n${lines.join("")}`]);
  const chunks = [];
  for await (const chunk of readTableChunks(file)) chunks.push(chunk);
  expect(chunks.length).toBeGreaterThan(1);

  const joined = (j) => chunks.flatMap(({ columns }) => [...columns[j].values]);
  expect(joined(0).lastIndexOf(Date.UTC(2024, 1, 1))).toBe(n / 2 - 1);
  expect(joined(1).findIndex((value, i) => value !== i)).toBe(n - 1);
  expect(joined(2).filter((note, i) => note === `é€\n"${i}"`)).toHaveLength(n);
  expect(chunks.at(-1).columns[1].strays).toMatchObject([{ row: n + 1 }]);
  expect((await readTable(file)).columns.map(({ values }) => values.join())).toEqual(
    [0, 1, 2].map((j) => joined(j).join()),
  );
});

test("a workbook too large for one block is read without workers", async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => [i, i / 4]);
  expect((await readTable(workbook({ A: rows }))).columns[1].values.at(-1)).toBe(19_999 / 4);
});

test("a workbook's times come back to the millisecond", async () => {
  const times = Array.from({ length: 1440 }, (_, minute) => Date.UTC(2024, 2, 15, 0, minute));
  const table = await readTable(workbook({ A: [["time"], ...times.map((time) => [new Date(time)])] }));
  expect([...table.columns[0].values]).toEqual(times);
});

test("what writeCsv writes reads back the same", () => {
  const columns = [
    { name: "when", type: "date", values: Float64Array.of(0, 1_700_000_000_123, NaN) },
    { name: 'y, "raw"', values: Float64Array.of(-1 / 3, NaN, 1e-300) },
    { name: "g", values: ["a;b", "c\nd", "e"] },
  ];
  const table = parseTable(writeCsv({ columns }));
  expect(table.columns.map(({ name, values }) => [name, values])).toEqual(
    columns.map(({ name, values }) => [name, values]),
  );
});

test("writeCsv takes any iterable as a column", () => {
  const vector = { length: 2, [Symbol.iterator]: () => [1.5, null].values() };
  const columns = [
    { name: "y", values: vector },
    { name: "g", values: new Set(["a", "b"]) },
  ];
  expect(writeCsv({ columns })).toBe("y,g\r\n1.5,a\r\n,b\r\n");
});

test.each([
  [undefined, "{ columns }"],
  [[{ x: 1 }], "{ columns }"],
  [{ x: [1] }, "columns must be"],
  [{ columns: [[1, 2]] }, "Column 0"],
  [{ columns: [{ name: "y" }] }, 'values of "y"'],
])("writeCsv refuses %j", (table, words) => {
  expect(() => writeCsv(table)).toThrow(KernregError);
  expect(() => writeCsv(table)).toThrow(words);
});

test.each(["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "=1\n+2", "\t=1"])(
  "writeCsv keeps %j as text",
  (name) => {
    expect(writeCsv({ columns: [{ name, values: [name, -2] }] })).toBe(`"'${name}"\r\n"'${name}"\r\n-2\r\n`);
  },
);

test("any text gives equally long columns or a KernregError", () => {
  const { uniform } = createRandom(5);
  const tokens = [
    ...',,,;\t\n\n\n\r" #[]{}:',
    "1",
    "2.5",
    "1,234",
    "x",
    "NA",
    "Total",
    "1/2/2024",
    '{"a":',
    "[1,2]",
  ];
  let tables = 0;
  for (let trial = 0; trial < 4000; trial++) {
    const text = Array.from(
      { length: 1 + (trial % 25) },
      () => tokens[Math.floor(uniform() * tokens.length)],
    ).join("");
    let table;
    try {
      table = parseTable(text);
    } catch (error) {
      expect(error, JSON.stringify(text)).toBeInstanceOf(KernregError);
      continue;
    }
    tables++;
    expect(new Set(Object.values(plain(table)).map(({ length }) => length)), JSON.stringify(text)).toEqual(
      new Set([table.rowCount]),
    );
  }
  expect(tables).toBeGreaterThan(500);
});
