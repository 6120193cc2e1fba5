// The models that the page compares, and the rows that it gives them.
import { range, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import type { ModelName, PartiallyLinearOptions } from "kernreg/multivariate";
import { findColumn, type State, type Task } from "../state.js";

export interface Rows {
  X: Record<string, Float64Array>;
  y: Float64Array;
  weights: Float64Array;
}

export interface Candidate {
  name: string;
  model: Exclude<ModelName, "regress">;
  assumes: string;
}

export const CANDIDATES: Candidate[] = [
  { name: "Additive", model: "additive", assumes: "The effects add up" },
  {
    name: "Partially linear",
    model: "partiallyLinear",
    assumes: "A curve in the first predictor, lines in the rest",
  },
  { name: "Learned metric", model: "learnMetric", assumes: "Only a few directions matter" },
  { name: "Kernel ridge", model: "kernelRidge", assumes: "Any smooth surface" },
];

export function optionsFor(
  { model }: Candidate,
  { X, weights }: Rows,
): Pick<PartiallyLinearOptions, "weights" | "smooth"> {
  return model === "partiallyLinear" ? { weights, smooth: Object.keys(X)[0] } : { weights };
}

export function takeRows({ X, y, weights }: Rows, indices: readonly number[]): Rows {
  const take = (values: Float64Array): Float64Array => Float64Array.from(indices, (row) => values[row]);
  const columns = Object.entries(X).map(([name, values]) => [name, take(values)]);
  return { X: Object.fromEntries(columns), y: take(y), weights: take(weights) };
}

/** At most `maxRows` of the complete rows, in a random order that is the same on every visit. */
export function drawRows(state: State, maxRows: number): { rows: Rows; available: number } {
  const { predictors, y, weights } = state.columns;
  const { rowCount } = state.source.table;
  if (predictors.includes(y)) throw new Error(`“${y}” cannot be both y and a predictor.`);
  const all: Rows = {
    X: Object.fromEntries(predictors.map((name) => [name, findColumn(state, name).values])),
    y: findColumn(state, y).values,
    weights: weights ? findColumn(state, weights).values : new Float64Array(rowCount).fill(1),
  };
  const columns = [...Object.values(all.X), all.y, all.weights];
  const usable = range(rowCount).filter(
    (row) => all.weights[row] !== 0 && columns.every((values) => !Number.isNaN(values[row])),
  );
  return { rows: takeRows(all, shuffler(randomLcg(1))(usable).slice(0, maxRows)), available: usable.length };
}

/** The part of a task's progress from `from` to `to`. */
export function partOf({ signal, onProgress }: Task, from: number, to: number): Task {
  return { signal, onProgress: (done) => onProgress(from + done * (to - from)) };
}
