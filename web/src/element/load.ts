// From the element's source of data to groups that are ready to fit.
import { invalidData } from "../errors.js";
import { checkOption, oneOf } from "../input/options.js";
import { cellText, findColumns } from "../plot/columns.js";
import { type ColumnNames, guessColumns, type Series, splitSeries } from "../plot/series.js";
import type { Table } from "../table/types.js";
import { attributesOf, FILE_ATTRIBUTES, type Roles, rolesOf } from "./attributes.js";
import { wordIn } from "./axes.js";
import { type Data, joinTables, tableFromData, tableFromFile } from "./data.js";
import { prepare } from "./engine.js";
import { Group } from "./group.js";
import { describeBlanks } from "./notes.js";
import { prepareSummary, summaryIn, type SummarySource } from "./summary.js";

/** What the `data` property holds, a fetched file, or the text of an inline table. */
export type Source = { data: Data | SummarySource } | { file: Blob | string };

export interface Loaded {
  names: ColumnNames & Roles;
  /** A summary has none. */
  table?: Table;
  notes: string[];
  groups: Group[];
}

export function release(loaded?: Loaded): void {
  for (const group of loaded?.groups ?? []) group.dispose();
}

function seriesOf(element: Element, table: Table, names: Loaded["names"]): Series[] {
  const temporal = element.getAttribute("temporal")?.trim();
  if (temporal && temporal !== "temporal") checkOption("temporal", temporal, oneOf(["true", "false"]));
  const details = names.tooltip ? findColumns(table, "tooltip", names.tooltip) : undefined;
  return splitSeries(table, names).map((series) => ({
    ...series,
    temporal: temporal === undefined ? series.temporal : temporal !== "false",
    describe:
      details &&
      ((row) => [
        series.name ?? names.y,
        ...details.map((column) => `${column.name}: ${cellText(column, series.rows?.[row] ?? row) || "–"}`),
      ]),
  }));
}

/** Groups of `previous`, whose rows these continue, are carried on. */
function fromTable(element: Element, table: Table, names: Loaded["names"], previous: Group[] = []): Loaded {
  const weightType = wordIn(element, "weight-type", ["relative", "frequency"]);
  const groups = (table.rowCount > 0 ? seriesOf(element, table, names) : []).map((series) => {
    const known = previous.find((group) => group.series.name === series.name);
    return known?.extendTo(series) ?? new Group(series, (rows) => prepare(rows, weightType), weightType);
  });
  for (const group of previous) if (!groups.includes(group)) group.dispose();
  const notes = groups.length > 0 ? describeBlanks(table, names) : ["There are no rows to draw."];
  return { names, table, groups, notes: [...table.warnings, ...notes] };
}

export async function load(element: Element, source: Source): Promise<Loaded> {
  const given = rolesOf(element);
  const summary = await summaryIn("data" in source ? source.data : source.file);
  if (summary) {
    const { series, smoother } = await prepareSummary(summary, given);
    return {
      names: { x: "x", y: "y", ...given },
      notes: [],
      groups: [new Group(series, async () => smoother)],
    };
  }
  if ("file" in source && source.file === "") invalidData("The table is empty.");
  const table =
    "file" in source
      ? await tableFromFile(source.file, given, attributesOf(element, FILE_ATTRIBUTES))
      : tableFromData(source.data as Data, given);
  const names = { ...(!(given.x && given.y) && guessColumns(table, given)), ...given } as Loaded["names"];
  if (element.hasAttribute("by")) names.by = given.by;
  return fromTable(element, table, names);
}

/** The same with more rows below. */
export function extend(element: Element, { table, names, groups }: Loaded, batches: Data[]): Loaded {
  if (!table)
    return invalidData("Rows cannot be added to a summary here. Add them to it, and set data again.");
  const tables = [table, ...batches.map((batch) => tableFromData(batch, names))];
  return fromTable(element, joinTables(tables, names), names, groups);
}
