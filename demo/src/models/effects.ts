// What a fitted model says of each predictor.
import type { Additive, Model } from "kernreg/multivariate";
import type { Line } from "kernreg/plot";
import { additive, kernelRidge, learnMetric, partiallyLinear, type Remote } from "kernreg/worker";
import type { Task } from "../state.js";
import { type Candidate, optionsFor, partOf, type Rows } from "./candidates.js";

const AVERAGED_ROWS = 60;

export interface Effects {
  byPredictor: Record<string, Pick<Line, "x" | "y" | "lower" | "upper">>;
  note: string;
}

type Fit = (X: Rows["X"], y: Rows["y"], options: Task) => Promise<Remote<Additive> | Remote<Model>>;

export async function findEffects(candidate: Candidate, rows: Rows, task: Task): Promise<Effects> {
  const fit: Fit = { additive, kernelRidge, learnMetric, partiallyLinear }[candidate.model];
  const model = await fit(rows.X, rows.y, { ...optionsFor(candidate, rows), ...partOf(task, 0, 0.9) });
  try {
    if ("terms" in model) {
      return {
        byPredictor: model.terms,
        note: ["Each term, with its 95% band.", ...model.warnings].join(" "),
      };
    }
    const options = { maxRows: AVERAGED_ROWS, ...partOf(task, 0.9, 1) };
    const note = "How the average prediction changes as one predictor moves and the others stay.";
    return {
      byPredictor: await model.partialDependence(rows.X, options),
      note: [note, ...model.warnings].join(" "),
    };
  } finally {
    model.dispose();
  }
}
