import { invalidOption, show } from "../errors.js";
import { type Duration, duration, parseDuration } from "../input/duration.js";
import { SECOND_ORDER_KERNELS } from "../input/kernel-names.js";
import {
  checkOption,
  column,
  either,
  flag,
  integer,
  isRecord,
  numberWhere,
  oneOf,
  positive,
  record,
  rule,
} from "../input/options.js";
import type { Multivariate } from "../wasm/multivariate.js";
import { anything, byColumn, type ModelDataOptions, type OwnRules } from "./design.js";
import type { Predictor } from "./predictor.js";

const BANDWIDTH_RULES = ["auto", "rule-of-thumb", "cv", "aicc"] as const;
export const FAMILIES = ["gaussian", "binomial", "poisson"] as const;
const ALGORITHMS = ["exact", "binned", "direct"] as const;

type Matrix = readonly (readonly number[])[];

/**
 * By column: a continuous one's bandwidth in its own units, or the weight λ, from 0 to 1, of another level.
 * `matrix` stands for all the continuous columns, in order: the weight is K(H⁻¹(x − x₀)).
 */
export type Bandwidths = Readonly<Record<string, number | Duration | Matrix | undefined>>;

export interface RegressOptions extends ModelDataOptions {
  /** Of the local polynomial in the continuous columns. 1 by default. */
  degree?: 0 | 1 | 2;
  /** `"gaussian"` by default, or `"tricube"` with `span`. */
  kernel?: (typeof SECOND_ORDER_KERNELS)[number];
  /** Π K(uⱼ) or K(|u|). `"product"` by default, or `"spherical"` with `span`. */
  shape?: "product" | "spherical";
  /** Columns left out are chosen as by `"auto"`: AICc, with a window that widens where rows are sparse. */
  bandwidth?: Bandwidths | (typeof BANDWIDTH_RULES)[number];
  /** The share of the rows in each window, as in LOESS. With `bandwidth` too, the wider of the two. */
  span?: number;
  /** Multiplies the continuous bandwidths that result. */
  adjust?: number;
  /** `"relative"`, the default: the weights' scale changes nothing. `"frequency"`: each counts as that many rows. */
  weightType?: "relative" | "frequency";
  /** Local likelihood for proportions or counts. Estimates are on the scale of y. `"gaussian"` by default. */
  family?: (typeof FAMILIES)[number];
  /**
   * `"exact"` never pools rows, `"binned"` is approximate, and `"direct"` is the plain sum over all rows. By
   * default many rows are pooled into cells for intervals, and for estimates under chosen bandwidths.
   */
  algorithm?: (typeof ALGORITHMS)[number];
  /** With `"binned"`, the nodes along every column or along each. */
  bins?: number | Readonly<Record<string, number>>;
  /** Whether to draw estimates towards the linear fit. True by default at degree 1 with `"auto"` bandwidths. */
  fallback?: boolean;
}

const binCount = /* @__PURE__ */ integer(2, 1e7);

export function regressRules(): OwnRules<RegressOptions> {
  return {
    degree: integer(0, 2),
    kernel: oneOf(SECOND_ORDER_KERNELS),
    shape: oneOf(["product", "spherical"]),
    bandwidth: either(rule("an object with a bandwidth for each column", isRecord), oneOf(BANDWIDTH_RULES)),
    span: positive,
    adjust: positive,
    weightType: oneOf(["relative", "frequency"]),
    family: oneOf(FAMILIES),
    algorithm: oneOf(ALGORITHMS),
    bins: either(binCount, record),
    fallback: flag,
    cluster: column,
  };
}

/** A length along a continuous column: a number in its own units, or with dates a duration. */
export function readLength(option: string, value: unknown, { temporal }: Predictor): number {
  const length = rule("a positive number", (given) => typeof given === "number" && given > 0);
  checkOption(option, value, temporal ? either(length, duration) : length);
  if (typeof value === "string") return parseDuration(value);
  if (temporal && (value as number) <= 1) {
    invalidOption(
      `${option} is ${show(value)}, but dates are in milliseconds. Give a duration such as "30 days", or a span.`,
      option,
    );
  }
  return value as number;
}

function readMatrix(option: string, matrix: unknown[], predictors: Predictor[]): number[] {
  const size = predictors.filter(({ type }) => type === "continuous").length;
  const rows = matrix.map((row) => (column.accepts(row) ? [...(row as number[])] : []));
  const isRow = (row: number[]): boolean => row.length === size && row.every(Number.isFinite);
  if (size === 0 || rows.length !== size || !rows.every(isRow)) {
    invalidOption(
      `${option} must be ${size} arrays of ${size} finite numbers, one for each continuous predictor.`,
      option,
    );
  }
  return rows.flat();
}

function readBandwidths(
  parent: string,
  given: Bandwidths,
  predictors: Predictor[],
): { bandwidths: (number | undefined)[]; matrix?: number[] } {
  const names = predictors.map(({ name }) => name);
  // A column may itself be called "matrix".
  const hasMatrix = Array.isArray(given.matrix) || (given.matrix !== undefined && !names.includes("matrix"));
  const { matrix, ...rest } = given;
  if (hasMatrix) checkOption(`${parent}.matrix`, matrix, rule("an array of rows", Array.isArray));

  const values = byColumn(parent, hasMatrix ? rest : given, names, anything);
  const bandwidths = predictors.map((predictor, j) => {
    const option = `${parent}.${predictor.name}`;
    if (values[j] === undefined) return undefined;
    if (predictor.type !== "continuous") {
      checkOption(
        option,
        values[j],
        numberWhere("a number from 0 to 1", (lambda) => lambda >= 0 && lambda <= 1),
      );
      return values[j] as number;
    }
    if (hasMatrix)
      invalidOption(
        `${option} contradicts ${parent}.matrix, which covers every continuous predictor.`,
        option,
      );
    return readLength(option, values[j], predictor);
  });
  return {
    bandwidths,
    matrix: hasMatrix ? readMatrix(`${parent}.matrix`, matrix as unknown[], predictors) : undefined,
  };
}

type Settings = Parameters<Multivariate["Regression"]["fit"]>[1];

/** The options as the engine takes them, with their defaults. Errors call the bandwidths `bandwidthOption`. */
export function toSettings(
  options: RegressOptions,
  predictors: Predictor[],
  bandwidthOption = "bandwidth",
): Settings {
  const { bandwidth = "auto", degree = 1, span, algorithm = "exact", bins } = options;
  if (bins !== undefined && algorithm !== "binned") invalidOption('bins needs algorithm: "binned".', "bins");
  if (span !== undefined && !predictors.some(({ type }) => type === "continuous")) {
    invalidOption("span needs a continuous predictor.", "span");
  }
  if (span !== undefined && options.fallback)
    invalidOption("fallback cannot be used with a span.", "fallback");
  const names = predictors.map(({ name }) => name);
  const isNamed = typeof bandwidth === "string";
  return {
    degree,
    kernel: options.kernel ?? (span === undefined ? "gaussian" : "tricube"),
    spherical: options.shape === undefined ? span !== undefined : options.shape === "spherical",
    types: predictors.map(({ type }) => type),
    ...readBandwidths(bandwidthOption, isNamed ? {} : bandwidth, predictors),
    rule: isNamed ? bandwidth : "auto",
    span,
    adjust: options.adjust ?? 1,
    frequency: options.weightType === "frequency",
    family: options.family ?? "gaussian",
    algorithm,
    bins: byColumn("bins", bins, names, binCount),
    fallback: options.fallback ?? (bandwidth === "auto" && span === undefined && degree === 1),
    mayPool: options.algorithm === undefined,
  };
}
