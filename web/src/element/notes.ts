// What the reader of a figure should be told about its data and its fit.
import { count, rollup, sum } from "d3-array";
import { show } from "../errors.js";
import { findColumn, findColumns } from "../plot/columns.js";
import type { Figure } from "../plot/figure.js";
import { type ColumnNames, FIT_COLUMNS, type Series } from "../plot/series.js";
import type { Curve } from "../smooth/types.js";
import type { Table, TableColumn } from "../table/types.js";

function rows(number: number): string {
  return number === 1 ? "1 row" : `${number.toLocaleString("en")} rows`;
}

function countBlanks({ type, values }: TableColumn): number {
  return type === "text" ? values.filter((text) => text === "").length : values.length - count(values);
}

/** A sentence on the rows that a blank cell keeps out of the fit, if there are any. */
export function describeBlanks(table: Table, names: ColumnNames): string[] {
  const others = FIT_COLUMNS.flatMap((role) => (names[role] ? findColumn(table, role, names[role]) : []));
  const columns = new Set([findColumn(table, "x", names.x), ...findColumns(table, "y", names.y), ...others]);
  const parts = [...columns].flatMap((column) => {
    const blanks = countBlanks(column);
    return blanks > 0 ? `${rows(blanks)} with no ${show(column.name)}` : [];
  });
  return parts.length > 0 ? [`Left out of the fit: ${parts.join(", ")}.`] : [];
}

/** Each warning once, after the names of the groups that have it, unless all do. */
export function describeWarnings(allSeries: Series[], curves: Curve[][]): string[] {
  const found = allSeries.flatMap(({ name }, i) =>
    [...new Set(curves[i].flatMap(({ warnings }) => warnings))].map((warning) => ({ name, warning })),
  );
  const namesByWarning = rollup(
    found,
    (same) => same.map(({ name }) => name),
    ({ warning }) => warning,
  );
  return Array.from(namesByWarning, ([warning, names]) =>
    names.length === allSeries.length ? warning : `${names.join(", ")}: ${warning}`,
  );
}

export function describeUnplaced({ y: axis, points = [] }: Figure): string[] {
  const unplaced = axis.type === "log" ? sum(points, ({ y }) => sum(y, (value) => Number(value <= 0))) : 0;
  return unplaced > 0 ? [`Not shown on the log scale: ${rows(unplaced)} at or below 0.`] : [];
}
