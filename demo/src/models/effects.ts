// What a fitted model says of each predictor.
import { extent, mean, range } from "d3-array";
import type { Additive } from "kernreg/multivariate";
import type { Line } from "kernreg/plot";
import type { Task } from "../state.js";
import { type Candidate, type Fitted, partOf, type Rows, takeRows } from "./candidates.js";

const GRID_POINTS = 41;
const BACKGROUND_ROWS = 60;

export type Effect = Pick<Line, "x" | "y" | "lower" | "upper">;

export interface Effects {
  byPredictor: Record<string, Effect>;
  note: string;
}

/** Friedman's partial dependence: the mean prediction for some rows as one predictor is moved in all of them. */
async function partialDependence(model: Fitted, rows: Rows, name: string, { signal }: Task): Promise<Effect> {
  const count = Math.min(BACKGROUND_ROWS, rows.y.length);
  const [least, most] = extent(rows.X[name]) as [number, number];
  const x = range(GRID_POINTS).map((i) => least + ((most - least) * i) / (GRID_POINTS - 1));
  // One copy of the rows for each grid point, and a last one left as it is.
  const { X } = takeRows(
    rows,
    range((GRID_POINTS + 1) * count).map((i) => i % count),
  );
  x.forEach((value, i) => X[name].fill(value, i * count, (i + 1) * count));
  const estimates = await model.predict(X, { signal });
  const meanOfCopy = (i: number): number => mean(estimates.subarray(i * count, (i + 1) * count)) ?? NaN;
  return { x, y: x.map((_, i) => meanOfCopy(i) - meanOfCopy(GRID_POINTS)) };
}

export async function findEffects(candidate: Candidate, rows: Rows, task: Task): Promise<Effects> {
  const model = await candidate.fit(rows, partOf(task, 0, 0.9));
  try {
    const { terms } = model as Partial<Pick<Additive, "terms">>;
    if (terms) {
      return { byPredictor: terms, note: ["Each term, with its 95% band.", ...model.warnings].join(" ") };
    }
    const effects: [string, Effect][] = [];
    for (const name of Object.keys(rows.X))
      effects.push([name, await partialDependence(model, rows, name, task)]);
    const note = "How the average prediction changes as one predictor moves and the others stay.";
    return { byPredictor: Object.fromEntries(effects), note: [note, ...model.warnings].join(" ") };
  } finally {
    model.dispose();
  }
}
