import { invalidData, invalidOption, show } from "../errors.js";
import { type Column, readColumn, toList } from "../input/columns.js";
import { isRecord } from "../input/options.js";
import type { Table } from "../table/types.js";
import { CELL_FIELDS, type Contents, type SummaryOptions, widthOf } from "./cells.js";

/** The answer to `summarySql`: an object a row, or what `readTable` makes of an exported file. */
export type QueryResult = Iterable<object> | Pick<Table, "columns">;

function columnReader(result: QueryResult): (name: string) => Float64Array {
  const table = isRecord(result) && Array.isArray(result.columns) ? (result as Table) : undefined;
  const rows = table ? [] : Array.from(toList("The result", result as Iterable<Record<string, unknown>>));
  return (name) => {
    // Some exports leave out a null.
    const isPresent = rows.length === 0 || rows.some((row) => row?.[name] !== undefined);
    const values = table
      ? table.columns.find((column) => column.name === name)?.values
      : isPresent && rows.map((row) => row?.[name]);
    if (!values)
      invalidData(
        `The result has no column ${show(name)}: it must be the answer to summarySql, as row objects.`,
      );
    return readColumn(name, values as Column).values;
  };
}

export function fromQueryResult(result: QueryResult, options: Partial<SummaryOptions>): Contents {
  const read = columnReader(result);
  const [resolutions, expectedRows, counts] = [read("resolution"), read("row_count"), read("n")];
  const resolution = widthOf(options.resolution ?? resolutions[0]);
  const other = resolutions.find((value) => value !== resolution);
  if (other !== undefined) invalidOption(`The query's resolution was ${other}, not ${resolution}.`);
  const expected = expectedRows.find((value) => value !== counts.length);
  if (expected !== undefined) {
    invalidData(
      `The query gave ${expected} rows, but here are ${counts.length}. Fetch them all, and merge the summaries of separate queries.`,
    );
  }

  // The rows that were left out are grouped under a null centre.
  const centres = read("centre");
  const kept = Array.from(centres.keys()).filter((row) => !Number.isNaN(centres[row]));
  const dropped = counts.reduce((total, count, row) => total + (Number.isNaN(centres[row]) ? count : 0), 0);
  const leastWeights = read("w_min");
  const negative = kept.find((row) => leastWeights[row] < 0);
  if (negative !== undefined) {
    invalidData(
      `A weight near x = ${centres[negative]} is ${leastWeights[negative]}; it must not be negative.`,
    );
  }

  const cells = new Float64Array(kept.length * CELL_FIELDS.length);
  CELL_FIELDS.map(read).forEach((values, field) => {
    kept.forEach((row, cell) => (cells[cell * CELL_FIELDS.length + field] = values[row]));
  });
  const {
    temporal = read("temporal")[0] === 1 || typeof options.resolution === "string",
    weightType = "relative",
  } = options;
  return { resolution, temporal, weightType, dropped, cells };
}
