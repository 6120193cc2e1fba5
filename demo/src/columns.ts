// Choosing the columns, and the account of the rows that they leave out.
import { create, guessColumns } from "kernreg/plot";
import type { NumericColumn, Table } from "kernreg/table";
import { byId, setChoices } from "./page.js";
import type { Change, Columns, State } from "./state.js";

/** The wanted columns if the table has them all, and otherwise a guess. */
export function chooseColumns(table: Table, wanted?: Columns): Columns {
  const has = (name?: string): boolean => !name || table.columns.some((column) => column.name === name);
  if (wanted && [...wanted.predictors, wanted.y, wanted.by, wanted.weights].every(has)) return wanted;
  const { x, y, by } = guessColumns(table);
  return { predictors: [x], y, by };
}

export function showColumns({ source, columns }: State, mostPredictors: number, change: Change): void {
  const all = source.table.columns;
  const numeric = all.filter(({ type }) => type !== "text");
  const { predictors } = columns;

  const field = (
    label: string,
    from: typeof all,
    value: string | undefined,
    isOptional: boolean,
    apply: (name?: string) => Partial<Columns>,
  ): HTMLElement => {
    const select = create("select", { name: label });
    const choices = from.map(({ name }): [string, string] => [name, name]);
    setChoices(select, isOptional ? [["", "None"], ...choices] : choices, value);
    select.onchange = () => change({ columns: { ...columns, ...apply(select.value || undefined) } });
    return create("label", {}, label, select);
  };
  const predictorField = (_: unknown, i: number): HTMLElement => {
    const unused = numeric.filter(
      ({ name }) => name === predictors[i] || ![...predictors, columns.y].includes(name),
    );
    return field(
      i === 0 ? "Across (x)" : `Predictor ${i + 1}`,
      i === 0 ? numeric : unused,
      predictors[i],
      i > 0,
      (name) => ({
        predictors: name ? predictors.toSpliced(i, 1, name) : predictors.toSpliced(i, 1),
      }),
    );
  };

  const offered = Math.max(1, Math.min(predictors.length + 1, mostPredictors, numeric.length - 1));
  const fields = [
    field(
      predictors.length === 1 ? "Up (y)" : "Response (y)",
      all.filter(({ type }) => type === "number"),
      columns.y,
      false,
      (y) => ({ y }),
    ),
    ...Array.from({ length: offered }, predictorField),
    ...(predictors.length === 1 ? [field("Group by", all, columns.by, true, (by) => ({ by }))] : []),
    field("Weights", numeric, columns.weights, true, (weights) => ({ weights })),
  ];
  const container = byId("columns");
  const focused = [...container.children].findIndex((label) => label.contains(document.activeElement));
  container.replaceChildren(...fields);
  fields[focused]?.querySelector("select")?.focus();
}

export function showRowCount({ source: { table, stream }, columns }: State): void {
  if (stream) {
    byId("rows").textContent = stream.account ?? "";
    return;
  }
  const names = [...columns.predictors, columns.y, columns.weights];
  const used = table.columns.filter(
    (column): column is NumericColumn => column.type !== "text" && names.includes(column.name),
  );
  const count = (rows: number): string => rows.toLocaleString("en");
  const isLeftOut = new Uint8Array(table.rowCount);
  const reasons: string[] = [];
  let leftOut = 0;
  for (const { name, values } of used) {
    const before = leftOut;
    for (let row = 0; row < values.length; row++) {
      if (!Number.isNaN(values[row]) || isLeftOut[row]) continue;
      isLeftOut[row] = 1;
      leftOut++;
    }
    if (leftOut > before) reasons.push(`${count(leftOut - before)} with no value for “${name}”`);
  }
  const account = leftOut > 0 ? `; ${count(leftOut)} left out: ${reasons.join(", ")}.` : ", none left out.";
  byId("rows").textContent = [`${count(table.rowCount - leftOut)} rows${account}`, ...table.warnings].join(
    " ",
  );
}
