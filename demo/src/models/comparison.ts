import type { CrossValidation } from "kernreg/multivariate";
import { crossValidate } from "kernreg/worker";
import type { Task } from "../state.js";
import { type Candidate, CANDIDATES, optionsFor, partOf, type Rows } from "./candidates.js";

export const FOLDS = 4;

/** A model's cross-validated error, or why it refused the data. */
export type Score = { candidate: Candidate } & (CrossValidation | { refusal: string });

/** Every model's score, the best first. */
export async function compareModels(rows: Rows, task: Task): Promise<Score[]> {
  const fitted = [];
  const refused = [];
  for (const [k, candidate] of CANDIDATES.entries()) {
    const part = partOf(task, k / CANDIDATES.length, (k + 1) / CANDIDATES.length);
    const options = { ...optionsFor(candidate, rows), folds: FOLDS, ...part };
    try {
      fitted.push({ candidate, ...(await crossValidate(candidate.model, rows.X, rows.y, options)) });
    } catch (error) {
      if (task.signal.aborted) throw error;
      refused.push({ candidate, refusal: (error as Error).message });
    }
  }
  if (fitted.length === 0) throw new Error(refused[0].refusal);
  return [...fitted.sort((a, b) => a.rmse - b.rmse), ...refused];
}
