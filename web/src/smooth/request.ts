import type { CurveData, CurveRequest } from "../../prebuilt/core.js";
import { invalidOption, KernregError, show } from "../errors.js";
import { type Column, readColumn } from "../input/columns.js";
import { parseDuration } from "../input/duration.js";
import { checkOptions } from "../input/options.js";
import { shielded } from "../wasm/gateway.js";
import {
  ALGORITHMS,
  ENGINE_ESTIMATORS,
  ENGINE_SELECTORS,
  FAMILIES,
  INTERVAL_KINDS,
  kernelIndex,
  usualName,
} from "./choices.js";
import { checkCompatible, defaultEstimator } from "./compatibility.js";
import type { DataFacts } from "./input.js";
import { intervalRules, MAX_POINTS } from "./rules.js";
import type { Curve, CurveOptions, Estimator } from "./types.js";

/** Checked options with their defaults filled in: what the engine needs, and what the curve reports. */
export interface Plan {
  request: CurveRequest;
  labels: Pick<Curve, "estimator" | "kernel" | "degree" | "temporal">;
}

function degreeOf(estimator: Estimator, { degree, derivative = 0 }: CurveOptions): number {
  if (estimator === "adaptive") return 5;
  return estimator === "local-polynomial" ? (degree ?? Math.min(derivative + 1, 3)) : 0;
}

function kernelCallback(kernel: (u: number) => number): (u: Float64Array) => void {
  return shielded((u: Float64Array) => {
    for (let i = 0; i < u.length; i++) {
      const weight = kernel(u[i]);
      if (!Number.isFinite(weight))
        invalidOption(`kernel must return a finite number, but gave ${show(weight)} at u = ${u[i]}.`);
      u[i] = weight;
    }
  }, undefined);
}

function widthOf(options: CurveOptions, temporal: boolean): { selector: string; bandwidth: number } {
  const { bandwidth = options.span || options.neighbors ? 0 : "auto" } = options;
  if (typeof bandwidth === "number") return { selector: "given", bandwidth };
  const milliseconds = parseDuration(bandwidth);
  if (Number.isNaN(milliseconds)) return { selector: bandwidth, bandwidth: 0 };
  if (!temporal)
    invalidOption(
      `bandwidth: ${show(bandwidth)} needs dates as x, or temporal: true for epoch milliseconds.`,
    );
  return { selector: "given", bandwidth: milliseconds };
}

function intervalOf({
  interval,
}: CurveOptions): Pick<CurveRequest, "level" | "intervalKind" | "bootstrap" | "correctBias" | "seed"> {
  const given =
    typeof interval === "object"
      ? checkOptions(interval, intervalRules, "interval.")
      : { level: interval ?? 0 };
  const { level = 0.95, kind = "pointwise", method, bias, seed } = given;
  if (seed !== undefined && method !== "bootstrap")
    invalidOption(`interval.seed: ${seed} needs method: "bootstrap".`);
  return {
    level,
    intervalKind: INTERVAL_KINDS.indexOf(kind),
    bootstrap: method === "bootstrap",
    correctBias: bias !== "ignore",
    seed: seed ?? 1,
  };
}

function locationsOf({ points = 401, at }: CurveOptions): Pick<CurveRequest, "points" | "at" | "atData"> {
  if (points > MAX_POINTS)
    throw new KernregError("too-large", `points is ${points}, but the most is ${MAX_POINTS}.`);
  const atData = at === "data";
  return {
    points,
    atData,
    at: at === undefined || atData ? undefined : readColumn("at", at as Column).values,
  };
}

/** `options` have passed their own rules. */
export function planCurve(options: CurveOptions, data: DataFacts): Plan {
  const temporal = options.temporal ?? data.temporal;
  const { estimator = defaultEstimator(options), span = 0, neighbors = 0, robust = 0 } = options;
  const { kernel = span || neighbors ? "tricube" : "gaussian" } = options;
  const degree = degreeOf(estimator, options);
  checkCompatible(options, estimator, degree, { ...data, temporal });

  const kernelName = typeof kernel === "function" ? "custom" : usualName(kernel);
  const { selector, bandwidth } = widthOf(options, temporal);
  const request: CurveRequest = {
    estimator: ENGINE_ESTIMATORS.indexOf(estimator === "nadaraya-watson" ? "local-polynomial" : estimator),
    kernel: typeof kernel === "function" ? 0 : kernelIndex(kernel),
    kernelCallback: typeof kernel === "function" ? kernelCallback(kernel) : undefined,
    degree,
    derivative: options.derivative ?? 0,
    xUnit: temporal ? parseDuration(options.per ?? "day") : 1,
    span,
    neighbors,
    adjust: options.adjust ?? 1,
    robust: robust === true ? 3 : Number(robust),
    family: FAMILIES.indexOf(options.family ?? "gaussian"),
    correlation: options.correlation !== "none",
    correctBoundary: options.boundary !== "none",
    delta: 0,
    algorithm: ALGORITHMS.indexOf(options.algorithm ?? "exact"),
    bins: options.bins ?? 0,
    selector: ENGINE_SELECTORS.indexOf(selector),
    bandwidth,
    ...intervalOf(options),
    ...locationsOf(options),
  };
  return { request, labels: { estimator, kernel: kernelName, degree, temporal } };
}

export function toCurve(result: CurveData, labels: Plan["labels"]): Curve {
  const { x, y, lower, upper, se, bandwidths, ...rest } = result;
  return { x, y, ...(lower && { lower, upper, se }), ...(bandwidths && { bandwidths }), ...labels, ...rest };
}
