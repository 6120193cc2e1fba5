import { invalidOption, show } from "../errors.js";
import { isIterable } from "../input/columns.js";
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
} from "../input/options.js";
import {
  byColumn,
  type DataOptions,
  type ModelDataOptions,
  type OwnRules,
  type Points,
  readDesign,
} from "./design.js";
import { type Feature, Features } from "./features.js";
import type { ModelSpec } from "./model.js";
import { type Names, names, readNames, withPartsInX } from "./parts.js";

const KERNELS = ["rbf", "laplacian", "matern", "polynomial", "linear"] as const;
export type RidgeKernel = (typeof KERNELS)[number];

export interface RidgeOptions extends ModelDataOptions {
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
  weights?: DataOptions["weights"];
  /**
   * Whether to draw estimates towards the linear fit. True by default, unless there is a single `gamma`,
   * `linear`, a polynomial or linear kernel, or no `center` or `scale`.
   */
  fallback?: boolean;
}

function ridgeRules(): OwnRules<RidgeOptions> {
  return {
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
    fallback: flag,
    cluster: column,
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
      invalidOption(`${key} has no meaning with kernel: ${show(kernel)}.`, key);
    }
  }
}

function fallsBack(kernel: RidgeKernel, options: RidgeOptions, linear: readonly Feature[]): boolean {
  const suits = kernel !== "polynomial" && kernel !== "linear" && linear.length === 0;
  if (options.fallback && !suits)
    invalidOption("fallback cannot be used with linear, or a polynomial or linear kernel.", "fallback");
  const isTextbook = options.center === false || options.scale === false || typeof options.gamma === "number";
  return options.fallback ?? (suits && !isTextbook);
}

export interface RidgeSpec extends ModelSpec<"KernelRidge"> {
  kernel: RidgeKernel;
  linear: Feature[];
  inKernel: Feature[];
}

export function readKernelRidge(args: readonly unknown[]): RidgeSpec {
  const design = readDesign<RidgeOptions>(withPartsInX(args), ridgeRules());
  const { kernel = "rbf", gamma, alpha, nu = 1.5, degree = 3, coef0 = 1, landmarks } = design.options;
  checkKernel(kernel, design.options);
  const features = new Features(design);
  const linear = features.of(readNames("linear", design.options.linear ?? [], design.data.names));
  const inKernel = features.list.filter((feature) => !linear.includes(feature));
  if (inKernel.length === 0)
    invalidOption("linear names every predictor, which leaves none for the kernel.", "linear");
  const kernelNames = inKernel.map(({ name }) => name);
  const gammas = byColumn("gamma", gamma, kernelNames, nonNegative);
  const settings = {
    kernel,
    nu,
    degree,
    coef0,
    gammas: features.list.map((feature) => gammas[inKernel.indexOf(feature)]),
    alpha,
    center: design.options.center ?? true,
    scale: design.options.scale ?? true,
    linear: features.positions(linear),
    landmarkCount: typeof landmarks === "number" ? landmarks : undefined,
    landmarks: typeof landmarks === "object" ? features.read(landmarks, inKernel) : undefined,
    fallback: fallsBack(kernel, design.options, linear),
  };
  return { design, features, settings, kind: "KernelRidge", kernel, linear, inKernel };
}
