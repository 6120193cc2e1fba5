// Cross-validation: each model predicts rows that it was not fitted to.
import { range, sum } from "d3-array";
import type { Task } from "../state.js";
import { type Candidate, CANDIDATES, partOf, type Rows, takeRows } from "./candidates.js";

export const FOLDS = 4;

export interface Score {
  candidate: Candidate;
  /** The root mean square error, or NaN if the model refused the data. */
  error: number;
  /** The share of the variance of y that it predicted. */
  explained: number;
  refusal?: string;
}

function weightedMean({ y, weights }: Rows, valueOf: (y: number, row: number) => number): number {
  return sum(y, (value, row) => weights[row] * valueOf(value, row)) / sum(weights);
}

async function predictHeldOut(candidate: Candidate, rows: Rows, task: Task): Promise<Float64Array> {
  const all = range(rows.y.length);
  const estimates = new Float64Array(all.length);
  for (let fold = 0; fold < FOLDS; fold++) {
    const heldOut = all.filter((row) => row % FOLDS === fold);
    const others = all.filter((row) => row % FOLDS !== fold);
    const model = await candidate.fit(takeRows(rows, others), partOf(task, fold / FOLDS, (fold + 1) / FOLDS));
    try {
      const values = await model.predict(takeRows(rows, heldOut).X, { signal: task.signal });
      heldOut.forEach((row, i) => (estimates[row] = values[i]));
    } finally {
      model.dispose();
    }
  }
  return estimates;
}

/** Every model's score, the best first. `rows` are in random order. */
export async function compareModels(rows: Rows, task: Task): Promise<Score[]> {
  const centre = weightedMean(rows, (y) => y);
  const variance = weightedMean(rows, (y) => (y - centre) ** 2);
  const scores: Score[] = [];
  for (const [k, candidate] of CANDIDATES.entries()) {
    try {
      const estimates = await predictHeldOut(
        candidate,
        rows,
        partOf(task, k / CANDIDATES.length, (k + 1) / CANDIDATES.length),
      );
      const meanSquare = weightedMean(rows, (y, row) => (y - estimates[row]) ** 2);
      scores.push({
        candidate,
        error: Math.sqrt(meanSquare),
        explained: variance > 0 ? 1 - meanSquare / variance : 0,
      });
    } catch (error) {
      if (task.signal.aborted) throw error;
      scores.push({ candidate, error: NaN, explained: NaN, refusal: (error as Error).message });
    }
  }
  const fitted = scores.filter(({ refusal }) => !refusal).sort((a, b) => a.error - b.error);
  if (fitted.length === 0) throw new Error(scores[0].refusal);
  return [...fitted, ...scores.filter(({ refusal }) => refusal)];
}
