import type { Curve, CurveOptions } from "kernreg";
import { type ColumnNames, readSettings, type Series, splitSeries } from "kernreg/plot";
import { Smoother } from "kernreg/worker";
import type { State, Task } from "../state.js";
import { summarise } from "./streaming.js";

export interface Group {
  series: Series;
  smoother: Smoother;
  options: CurveOptions;
  curve: Curve;
}

export interface Result {
  state: State;
  names: ColumnNames;
  options: CurveOptions;
  groups: Group[];
}

export function hasSameData(a: State, b?: State): boolean {
  return a.source === b?.source && a.columns === b.columns;
}

/** Fits every group. The rows are prepared once for each choice of columns, which keeps the slider quick. */
export async function fitState(state: State, previous: Result | undefined, task: Task): Promise<Result> {
  const { predictors, ...rest } = state.columns;
  const names = { x: predictors[0], ...rest };
  const options = readSettings(state.settings);
  const kept = hasSameData(state, previous?.state) ? previous?.groups : undefined;
  const { table, stream } = state.source;
  const prepared = kept ?? (stream && (await summarise(stream, names, task)));
  const allSeries = prepared?.map(({ series }) => series) ?? splitSeries(table, names);

  const created: Smoother[] = (!kept && prepared?.map(({ smoother }) => smoother)) || [];
  const groups: Group[] = [];
  try {
    for (const [i, series] of allSeries.entries()) {
      const { x, y, weights, temporal } = series;
      const smoother =
        prepared?.[i].smoother ?? (await Smoother.create(x, y, { weights, temporal, ...task }));
      if (!prepared) created.push(smoother);
      groups.push({ series, smoother, options, curve: await smoother.smooth({ ...options, ...task }) });
    }
  } catch (error) {
    for (const smoother of created) smoother.dispose();
    throw error;
  }
  if (!kept) for (const { smoother } of previous?.groups ?? []) smoother.dispose();
  return { state, names, options, groups };
}
