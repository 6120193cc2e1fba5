import { invalidOption } from "../errors.js";
import { type Column, readColumn, toList } from "../input/columns.js";
import { duration, type Duration } from "../input/duration.js";
import { checkOptions, either, isRecord, oneOf, positive, type Rules, without } from "../input/options.js";
import { type Field, isField, readFields } from "../input/rows.js";
import { wholeCore } from "../wasm/whole-core.js";
import { assemble, type Input, rowRules } from "./input.js";
import { planCurve, toCurve } from "./request.js";
import { curveRules, outputRules, weightRules } from "./rules.js";
import type { Curve, CurveOptions, OutputOptions, RowOptions, WeightOptions } from "./types.js";

export interface DensityOptions
  extends OutputOptions, WeightOptions, Pick<CurveOptions, "kernel" | "adjust" | "algorithm" | "bins"> {
  /** In units of x, or a duration. Default "auto", which is Silverman's rule of thumb. */
  bandwidth?: number | "auto" | "rule-of-thumb" | Duration;
}

function densityRules(): Rules<DensityOptions> {
  const { kernel, adjust, algorithm, bins } = curveRules;
  const bandwidth = either(positive, duration, oneOf(["auto", "rule-of-thumb"]));
  return { ...outputRules, ...weightRules, kernel, bandwidth, adjust, algorithm, bins };
}

/** Reads `(x, options)` or `(rows, { x, weights, …options })`. There is no y, and x stands in for it. */
function readDensityInput([first, second]: readonly unknown[]): Input<DensityOptions> {
  if (!isRecord(second) || second.x === undefined) {
    const options = checkOptions(second as object | undefined, densityRules());
    const x = readColumn("x", first as Column);
    return assemble(x, x, options);
  }
  const { x, ...options } = checkOptions(second, without(rowRules(densityRules()), ["y"]));
  const weights = isField(options.weights) ? options.weights : undefined;
  const columns = readFields(toList("rows", first as Iterable<unknown>), { x: x as Field<unknown>, weights });
  return assemble(columns.x, columns.x, options, columns.weights);
}

/** A kernel density estimate, per unit of x. Its grid runs past the data, to take in the tails. */
export function density(x: Column, options?: DensityOptions): Curve;
export function density<Row>(rows: Iterable<Row>, options: Omit<RowOptions<Row, DensityOptions>, "y">): Curve;
export function density(...args: unknown[]): Curve {
  const input = readDensityInput(args);
  const { request, labels } = planCurve({ ...input.options, estimator: "nadaraya-watson" }, input);
  if (request.kernelCallback && !request.bandwidth)
    invalidOption("kernel as a function needs a bandwidth to go with it.");
  const result = wholeCore.call((engine) => engine.density(input.data, request));
  return toCurve(result, { ...labels, estimator: "density" });
}
