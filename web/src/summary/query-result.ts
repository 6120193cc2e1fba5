import { invalidData, invalidOption, show } from "../errors.js";
import { toList } from "../input/columns.js";
import { isRecord } from "../input/options.js";
import type { Table } from "../table/types.js";
import { CELL_FIELDS, type Contents, type SummaryOptions, widthOf } from "./cells.js";

/** The answer to `summarySql`: an object a row, or what `readTable` makes of an exported file. */
export type QueryResult = Iterable<object> | Pick<Table, "columns">;

/** Drivers give numbers, bigints, text or objects of their own for decimals. */
function numberOf(value: unknown): number {
  return value === null || value === undefined || !("valueOf" in Object(value)) ? NaN : Number(value);
}

function columnReader(result: QueryResult): (name: string) => Float64Array {
  const table = isRecord(result) && Array.isArray(result.columns) ? (result as Table) : undefined;
  const rows = table ? [] : Array.from(toList("The result", result as Iterable<Record<string, unknown>>));
  return (name) => {
    // Some exports leave out a null.
    const isPresent = rows.length === 0 || rows.some((row) => row?.[name] !== undefined);
    const values = table
      ? table.columns.find((column) => column?.name === name)?.values
      : isPresent && rows.map((row) => row?.[name]);
    if (!values)
      invalidData(
        `The result has no column ${show(name)}: it must be the answer to summarySql, as row objects.`,
      );
    // Some write NaN and Infinity as text. The engine refuses them in a cell.
    return Float64Array.from(values as ArrayLike<unknown>, numberOf);
  };
}

export function fromQueryResult(result: QueryResult, options: Partial<SummaryOptions>): Contents {
  const read = columnReader(result);
  const [resolutions, expectedRows, counts] = [read("resolution"), read("row_count"), read("n")];
  const resolution = widthOf(options.resolution ?? resolutions[0]);
  const other = resolutions.find((value) => value !== resolution);
  if (other !== undefined)
    invalidOption(`The query's resolution was ${other}, not ${resolution}.`, "resolution");
  const expected = expectedRows.find((value) => value !== counts.length);
  if (expected !== undefined) {
    invalidData(
      `The query gave ${expected} rows, but here are ${counts.length}. Fetch them all, and merge the summaries of separate queries.`,
    );
  }

  // The rows that were left out form one group of their own.
  const leftOut = read("dropped");
  const kept = Array.from(leftOut.keys()).filter((row) => leftOut[row] === 0);
  const dropped = leftOut.reduce((total, count) => total + count, 0);
  if (!leftOut.every((count) => Number.isSafeInteger(count) && count >= 0))
    invalidData(`The result's column "dropped" must hold counts.`);
  const [leastWeights, ...fields] = kept.length > 0 ? ["w_min", ...CELL_FIELDS].map(read) : [];
  const negative = kept.find((row) => leastWeights[row] < 0);
  if (negative !== undefined) {
    invalidData(
      `A weight near x = ${fields[0][negative]} is ${leastWeights[negative]}; it must not be negative.`,
    );
  }

  const cells = new Float64Array(kept.length * CELL_FIELDS.length);
  fields.forEach((values, field) => {
    kept.forEach((row, cell) => (cells[cell * CELL_FIELDS.length + field] = values[row]));
  });
  const {
    temporal = read("temporal")[0] === 1 || typeof options.resolution === "string",
    weightType = "relative",
  } = options;
  return { resolution, temporal, weightType, dropped, cells };
}
