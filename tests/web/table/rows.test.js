// Which rows are names, which are data, and that none is lost in silence.
import { runInNewContext } from "node:vm";
import { parseTable, readTable } from "kernreg/table";
import { describe, expect, test } from "vitest";
import { plain } from "./support.js";

const rows = (count, rowAt) => Array.from({ length: count }, (_, i) => rowAt(i)).join("\n");
const namesOf = ({ columns }) => columns.map(({ name }) => name);
const BODY = rows(8, (i) => `${"abcdefgh"[i]},${i + 0.5},${9.5 - i},${i + 2.5}`);

test.each(["A,<5,<10,<1\nB,<2,<10,<1", "A,ND,BDL,trace\nB,1,2,3", "\nA,<5,<10,<1\n\nB,1,2,3"])(
  "the rows %j do not replace the names",
  (first) => {
    const table = parseTable(`site,lead,zinc,tin\n${first}\n${BODY}`);
    expect([namesOf(table), table.rowCount]).toEqual([["site", "lead", "zinc", "tin"], 10]);
    expect(table.warnings).toHaveLength(3);
  },
);

describe("a first row of values", () => {
  test.each([
    "Country,2023,2022,2021",
    "Country,1800,1801,1802",
    "Country,2021,2022 [p],2023*",
    "Country,1/22/20,1/23/20,1/24/20",
    "Country,Jan-19,Feb-19,Mar-19",
  ])("names the columns in %s", (header) => {
    for (const above of ["", "Population, total, by country, yearly\n", "Table 1,,,\n,,,\n"]) {
      const table = parseTable(`${above}${header}\n${BODY}`);
      expect([namesOf(table), table.rowCount, table.warnings]).toEqual([header.split(","), 8, []]);
    }
  });

  test.each(["Sample,10,20,50", "Sample,0.1,1,10"])("names them in %s, with a warning", (header) => {
    const table = parseTable(`${header}\n${BODY}`);
    expect(namesOf(table)).toEqual(header.split(","));
    expect(table.warnings).toEqual([expect.stringContaining("header to false")]);
    expect(parseTable(`${header}\n${BODY}`, { header: false }).rowCount).toBe(9);
  });

  test("that is like the rest is data, with a warning if it could be names", () => {
    expect(parseTable(BODY)).toMatchObject({ rowCount: 8, warnings: [] });
    const rising = parseTable(rows(8, (i) => `${"abcdefgh"[i]},${i},${i + 1}`));
    expect(rising).toMatchObject({ rowCount: 8, warnings: [expect.stringContaining("header to true")] });
  });

  test("with no label names the columns if it is unlike all that follows", () => {
    const table = parseTable(`10,20,50\n${rows(5, (i) => `0.${i}1,0.5,0.${9 - i}`)}`);
    expect([namesOf(table), table.warnings]).toEqual([
      ["10", "20", "50"],
      [expect.stringContaining("header")],
    ]);
  });

  test("below names is data", () => {
    expect(parseTable(`g,x,y,z\nA,2001,2002,2003\n${BODY}`)).toMatchObject({ rowCount: 9, warnings: [] });
  });
});

test.each([
  ["Firm,Party,,Lead\n,Con,Lab,", ["Firm", "Con", "Lab", "Lead"]],
  ["Firm,Party,Party,Lead\nFirm,Con,Lab,Lead", ["Firm", "Con", "Lab", "Lead"]],
  ["Region,Male,,Female\n,2020,2021,2020", ["Region", "Male 2020", "2021", "Female 2020"]],
  ["agency,stage,flow,depth\n5s,14n,14n,14n", ["agency", "stage", "flow", "depth"]],
])("the rows %j are one header", (header, names) => {
  const table = parseTable(`${header}\n${BODY}`);
  expect([namesOf(table), table.rowCount, table.warnings]).toEqual([names, 8, []]);
});

test("a row above the names that could be part of the table is reported", () => {
  const table = parseTable("1,2\n3,4\n\nx,y\n5,6\n7,8");
  expect(table.warnings).toEqual([expect.stringMatching(/^Row 1 /), expect.stringMatching(/^Row 2 /)]);
});

describe("a row that begins with #", () => {
  test.each(['"# of cars"', "# 2 pencil"])("is data among labels: %s", (label) => {
    const table = parseTable(`g,y\nA100,1\n${label},2\n# checked, twice\nB200,3`);
    expect(plain(table)).toEqual({ g: ["A100", label.replaceAll('"', ""), "B200"], y: [1, 2, 3] });
  });

  test("is struck out among numbers, with a warning", () => {
    const table = parseTable("x,y\n1,2\n# 2,3\n3,4");
    expect([plain(table).x, table.warnings]).toEqual([[1, 3], [expect.stringMatching(/^Row 3 .* comment/)]]);
  });
});

describe("a quote", () => {
  test.each(["\t", ","])("as a ditto mark joins no rows that %j delimits", (delimiter) => {
    const text = 'g,y\nA,1\n",2\n",3\nB,4\n'.replaceAll(",", delimiter);
    expect(plain(parseTable(text))).toEqual({ g: ["A", '"', '"', "B"], y: [1, 2, 3, 4] });
  });

  test("among tabs need not be closed, and still wraps a spreadsheet's cell of two lines", () => {
    expect(plain(parseTable('g\ty\n"Big" one\t1\n"\t2\n"c"\t3')).g).toEqual(['"Big" one', '"', "c"]);
    expect(plain(parseTable('g\ty\n"a\nb"\t1\nc\t2')).g).toEqual(["a\nb", "c"]);
  });
});

describe("a total", () => {
  const sales = rows(6, (i) => `${"abcdef"[i]},${100 + i}`);

  test.each(["Total (all regions)", "Total for 2024", "Insgesamt", "Average"])(
    "named %s is left out",
    (label) => {
      const table = parseTable(`g,y\n${sales}\n${label},615`);
      expect(table).toMatchObject({ rowCount: 6, warnings: [expect.stringContaining(label)] });
    },
  );

  test("under any other name is kept, and reported", () => {
    const table = parseTable(`g,y\nUnited Kingdom,615\n${sales}`);
    expect(table).toMatchObject({ rowCount: 7, warnings: [expect.stringContaining("looks like a total")] });
    expect(parseTable(`g,y\n${sales}\nTotal Energies,7`)).toMatchObject({ rowCount: 7, warnings: [] });
  });
});

test("bytes and files of another frame are read", async () => {
  const bytes = runInNewContext("Uint8Array.of(120, 10, 49)");
  const blob = new Blob([bytes]);
  const file = { [Symbol.toStringTag]: "File", size: blob.size, slice: (...bounds) => blob.slice(...bounds) };
  for (const source of [bytes, bytes.buffer, file])
    expect(plain(await readTable(source))).toEqual({ x: [1] });
});
