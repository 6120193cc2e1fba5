import { invalidOption, show } from "../errors.js";
import { type Column, isIterable } from "../input/columns.js";
import {
  column,
  either,
  flag,
  integer,
  isRecord,
  nonNegative,
  numberWhere,
  oneOf,
  positive,
  rule,
  type Rules,
} from "../input/options.js";
import type { Multivariate } from "../wasm/multivariate.js";
import { byColumn, type Design, type Points, readPoints, type TypeOptions, typeRules } from "./design.js";
import type { Feature, Features } from "./features.js";
import { type Names, names } from "./parts.js";

// In the order of the engine's enumeration.
const KERNELS = ["rbf", "laplacian", "matern", "polynomial", "linear"] as const;
export type RidgeKernel = (typeof KERNELS)[number];

export interface RidgeOptions extends TypeOptions {
  /** `"rbf"` by default: exp(−Σ γ (x − x′)²). */
  kernel?: RidgeKernel;
  /** One for all columns, or by column. Those left out are chosen by leave-one-out error. */
  gamma?: number | Readonly<Record<string, number | undefined>>;
  /** The penalty, as in scikit-learn. Chosen by leave-one-out error if absent. */
  alpha?: number;
  /** The smoothness of `"matern"`. 1.5 by default. */
  nu?: 0.5 | 1.5 | 2.5;
  /** For `"polynomial"`, which is (Σ γ x x′ + coef0)^degree. 3 and 1 by default. */
  degree?: number;
  coef0?: number;
  /** Whether to fit y less its mean. True by default. */
  center?: boolean;
  /** Whether the kernel sees each column standardised, with a γ of its own. True by default. */
  scale?: boolean;
  /** Predictors that enter linearly and unpenalised, beside the kernel. */
  linear?: Names;
  /** Nyström's approximation, on this many rows or on these locations. By default only past 4,000 rows. */
  landmarks?: number | Points;
  /** A row's penalty is alpha over its weight. */
  weights?: Column;
}

export function ridgeRules(): Rules<RidgeOptions> {
  return {
    ...typeRules,
    kernel: oneOf(KERNELS),
    gamma: either(positive, rule("an object with one for each column", isRecord)),
    alpha: positive,
    nu: numberWhere("0.5, 1.5 or 2.5", (nu) => [0.5, 1.5, 2.5].includes(nu)),
    degree: integer(1, 10),
    coef0: nonNegative,
    center: flag,
    scale: flag,
    linear: names,
    landmarks: either(
      integer(1, 1e9),
      rule("locations", (value) => isRecord(value) || isIterable(value)),
    ),
    weights: column,
  };
}

function checkKernel(kernel: RidgeKernel, options: RidgeOptions): void {
  const suits = {
    nu: kernel === "matern",
    degree: kernel === "polynomial",
    coef0: kernel === "polynomial",
    gamma: kernel !== "linear",
  };
  for (const [key, fits] of Object.entries(suits)) {
    if (!fits && options[key as keyof RidgeOptions] !== undefined) {
      invalidOption(`${key} has no meaning with kernel: ${show(kernel)}.`);
    }
  }
}

/** Landmarks need only the kernel's predictors. */
function readLandmarks(
  points: Points,
  design: Design<object>,
  features: Features,
  inKernel: Feature[],
): Float64Array[] {
  const predictors = [...new Set(inKernel.map(({ predictor }) => predictor))];
  const given = readPoints(points, predictors, design.fields);
  return features.encode(
    design.predictors.map((predictor) => given[predictors.indexOf(predictor)]),
    inKernel,
  );
}

export type RidgeSettings = Parameters<Multivariate["kernelRidge"]>[1];

/** The options as the engine takes them, with their defaults. */
export function toRidgeSettings(
  design: Design<RidgeOptions>,
  features: Features,
  linear: Feature[],
): RidgeSettings {
  const { kernel = "rbf", gamma, alpha, nu = 1.5, degree = 3, coef0 = 1, landmarks } = design.options;
  checkKernel(kernel, design.options);
  const inKernel = features.list.filter((feature) => !linear.includes(feature));
  if (inKernel.length === 0) invalidOption("linear names every predictor, which leaves none for the kernel.");
  const kernelNames = inKernel.map(({ name }) => name);
  const gammas =
    typeof gamma === "number"
      ? inKernel.map(() => gamma)
      : byColumn("gamma", gamma, kernelNames, nonNegative);
  return {
    kernel: KERNELS.indexOf(kernel),
    nu,
    degree,
    coef0,
    gammas: features.list.map((feature) => gammas[inKernel.indexOf(feature)]),
    alpha,
    center: design.options.center ?? true,
    scale: design.options.scale ?? true,
    linear: features.positions(linear),
    landmarkCount: typeof landmarks === "number" ? landmarks : undefined,
    landmarks:
      typeof landmarks === "object" ? readLandmarks(landmarks, design, features, inKernel) : undefined,
  };
}
