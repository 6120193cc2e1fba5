import { MAX_ROWS } from "../input/columns.js";
import { duration } from "../input/duration.js";
import { KERNEL_NAMES } from "../input/kernel-names.js";
import {
  callable,
  column,
  either,
  flag,
  integer,
  oneOf,
  positive,
  probability,
  record,
  type Rules,
} from "../input/options.js";
import { ALGORITHMS, FAMILIES, INTERVAL_KINDS } from "./choices.js";
import {
  type CurveOptions,
  ESTIMATORS,
  type IntervalOptions,
  type OutputOptions,
  SELECTORS,
  type SmoothOptions,
  type WeightOptions,
} from "./types.js";

// The rules of `smooth`. Those of other calls are built by functions, which a bundler can drop.

export const MAX_POINTS = MAX_ROWS;

export const outputRules: Rules<OutputOptions> = {
  points: integer(2),
  at: either(column, oneOf(["data"])),
  temporal: flag,
};

export const weightRules: Rules<WeightOptions> = {
  weights: column,
  weightType: oneOf(["relative", "frequency"]),
};

export const intervalRules: Rules<IntervalOptions> = {
  level: probability,
  kind: oneOf(INTERVAL_KINDS),
  method: oneOf(["analytic", "bootstrap"]),
  bias: oneOf(["correct", "ignore"]),
  seed: integer(0, 2 ** 32 - 1),
};

export const curveRules: Rules<CurveOptions> = {
  estimator: oneOf(ESTIMATORS),
  kernel: either(oneOf(KERNEL_NAMES), callable),
  degree: integer(0, 3),
  bandwidth: either(positive, duration, oneOf(["auto", ...SELECTORS])),
  span: positive,
  neighbors: integer(1),
  adjust: positive,
  derivative: integer(0, 3),
  per: duration,
  robust: either(flag, integer(0, 100)),
  family: oneOf(FAMILIES),
  interval: either(probability, record),
  correlation: oneOf(["auto", "none"]),
  boundary: oneOf(["correct", "none"]),
  algorithm: oneOf(ALGORITHMS),
  bins: integer(2, 10_000_000),
  ...outputRules,
};

export const smoothRules: Rules<SmoothOptions> = { ...curveRules, ...weightRules };
