import { DuckDBInstance } from "@duckdb/node-api";
import { Summary, summarySql } from "kernreg/summary";
import { expect, test } from "vitest";
import { expectRefusal } from "../web/support/expectations.js";
import { testSummarySql } from "./suite.js";

async function run(setUp, queries) {
  const database = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  const connection = await database.connect();
  await connection.run(`SET TimeZone = 'America/New_York'; ${setUp}`);
  const answers = [];
  for (const query of queries) {
    const answer = connection.runAndReadAll(query).then((reader) => reader.getRowObjects());
    answers.push(await answer.catch((error) => ({ error: error.message })));
  }
  connection.closeSync();
  database.closeSync();
  return answers;
}

const answers = testSummarySql("duckdb", {
  create: "CREATE TABLE",
  quote: '"',
  types: { zoned: "TIMESTAMPTZ", unzoned: "TIMESTAMP" },
  run,
});

test("a table in a schema is named in parts", async () => {
  const setUp = `CREATE SCHEMA "a.b"; CREATE TABLE "a.b".t AS SELECT range AS i FROM range(100)`;
  const query = summarySql({ dialect: "duckdb", table: ["a.b", "t"], x: "i", y: "i", resolution: 10 });
  const [rows] = await run(setUp, [query]);
  expect(Summary.fromRows(rows)).toMatchObject({ n: 100, size: 10, resolution: 10 });
});

test("an answer that is cut short, lacks a column or has another resolution is refused", () => {
  const rows = answers["plain columns"];
  expectRefusal(() => Summary.fromRows(rows.slice(0, 40)), "invalid-data", /gave 100 rows/, /40/);
  expectRefusal(
    () => Summary.fromRows(rows.map((row) => ({ ...row, w3: undefined }))),
    "invalid-data",
    /"w3"/,
  );
  expectRefusal(() => Summary.fromRows(rows, { resolution: 0.02 }), "invalid-option", /0.01/, /0.02/);
});

test("bad options of the query are refused by name", () => {
  const good = { dialect: "spark", table: "t", x: "x", y: "y", resolution: 1 };
  for (const key of Object.keys(good)) {
    expectRefusal(() => summarySql({ ...good, [key]: undefined }), "invalid-option", key);
  }
  expectRefusal(() => summarySql({ ...good, dialect: "postgres" }), "invalid-option", /"postgresql"\?/);
  expectRefusal(() => summarySql({ ...good, resolution: "1) --" }), "invalid-option", /resolution/);
  expectRefusal(() => summarySql({ ...good, x: "${name}" }), "invalid-option", /Spark replaces/);
});
