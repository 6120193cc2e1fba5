import { readTable } from "kernreg/table";
import { expect, test, vi } from "vitest";
import { plain, workbook } from "./support.js";

async function valueOf(cell, options) {
  return plain(await readTable(workbook({ A: [["v"], [cell]] }, options))).v[0];
}

test.each([
  [45_306, "yyyymmdd", "2024-01-15"],
  [45_306, "[$-409]mmm\\-yy;@", "2024-01-15"],
  [45_306, 31, "2024-01-15"],
  [45_306.5, "h:mm", "2024-01-15T12:00:00.000Z"],
  [1, 14, "1900-01-01"],
  [61, 14, "1900-03-01"],
  [0.5625, "h:mm AM/PM", 13.5],
  [1.25, "[h]:mm", 30],
  [3, '0.0 "days"', 3],
  [3, "[Red]0.00", 3],
])("%d in the format %s is %s", async (value, format, expected) => {
  expect(await valueOf({ value, format })).toBe(expected);
});

test.each(["1", "true"])("dates count from 1904 where date1904 is %j", async (date1904) => {
  expect(await valueOf({ value: 43_844, format: 14 }, { date1904 })).toBe("2024-01-15");
});

test.each(["2024-01-15", "1850-07-01"])("the ISO cell %s is the same day in Tokyo", async (day) => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  const value = await valueOf({ type: "d", value: `${day}T00:00:00` }).finally(() => vi.unstubAllEnvs());
  expect(value).toBe(day);
});

test.each([
  [{ type: "e", value: "#DIV/0!" }, /error.*B3/],
  [{ xml: "<f>A3*2</f><v/>" }, /no stored value.*B3/],
])("the cell %j is missing, with a warning", async (cell, message) => {
  const table = await readTable(
    workbook({
      A: [
        ["x", "y"],
        [1, 2],
        [2, cell],
        [3, { xml: "<f>A4*2</f><v>6</v>" }],
      ],
    }),
  );
  expect([plain(table).y, table.warnings]).toEqual([[2, NaN, 6], [expect.stringMatching(message)]]);
});

test("merged cells fill their rows, and a merged title stays a title", async () => {
  const rows = [["Yields"], ["year", "y"], [2020, 1], [null, 2], [2021, 3], [null, 4]];
  const table = await readTable(workbook({ A: { rows, merges: ["A1:B1", "A3:A4", "A5:A6"] } }));
  expect(plain(table)).toEqual({ year: [2020, 2020, 2021, 2021], y: [1, 2, 3, 4] });
  expect(table.warnings).toEqual([expect.stringMatching(/Merged.*A3 and 1 more/)]);
});

test.each(["hidden", "veryHidden"])("a %s sheet is read only when it is named", async (state) => {
  const file = workbook({ Lookup: { rows: [["k"], [1], [2]], state }, Data: [["y"], [7]] });
  expect(plain(await readTable(file))).toEqual({ y: [7] });
  expect(plain(await readTable(file, { sheet: "Lookup" }))).toEqual({ k: [1, 2] });
});

test("a chart sheet is passed over", async () => {
  const file = workbook({ Chart: {}, Data: [["y"], [7]] });
  expect(await readTable(file)).toMatchObject({ rowCount: 1, warnings: [] });
  await expect(readTable(file, { sheet: "Chart" })).rejects.toThrow(/empty/);
});
