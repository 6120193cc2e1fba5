import { invalidOption, show } from "../errors.js";
import type { DataFacts } from "./input.js";
import type { CurveOptions, Estimator } from "./types.js";

type Key = keyof CurveOptions;

/** The options that each estimator does not take. */
const REFUSED: Record<Estimator, readonly Key[]> = {
  adaptive: ["kernel", "degree", "bandwidth", "span", "neighbors", "family", "boundary", "algorithm"],
  "local-polynomial": ["boundary"],
  "nadaraya-watson": ["derivative", "boundary"],
  "priestley-chao": ["degree", "derivative", "span", "neighbors", "robust", "family"],
  "gasser-muller": ["degree", "span", "neighbors", "robust", "family"],
};

/** Values that ask for nothing, and so suit every estimator. */
const NEUTRAL: Partial<Record<Key, readonly unknown[]>> = {
  bandwidth: ["auto"],
  derivative: [0],
  robust: [false, 0],
  family: ["gaussian"],
  algorithm: ["exact"],
};

function asks(options: CurveOptions, key: Key): boolean {
  return options[key] !== undefined && !NEUTRAL[key]?.includes(options[key]);
}

export function defaultEstimator(options: CurveOptions): Estimator {
  const textbook = REFUSED.adaptive.some((key) => asks(options, key)) || options.derivative === 3;
  return textbook ? "local-polynomial" : "adaptive";
}

/** Refuses any pair of options that cannot both be honoured. */
export function checkCompatible(
  options: CurveOptions,
  estimator: Estimator,
  degree: number,
  facts: DataFacts,
): void {
  const { derivative = 0, algorithm, bandwidth } = options;
  const described = (key: Key): string => `${key}: ${show(key === "estimator" ? estimator : options[key])}`;
  const refuse = (key: Key, other: Key, advice = ""): never =>
    invalidOption(`${described(key)} does not work with ${described(other)}.${advice}`);
  const refuseAny = (keys: readonly Key[], other: Key): void => {
    for (const key of keys) if (asks(options, key)) refuse(key, other);
  };

  refuseAny(REFUSED[estimator], "estimator");
  if (estimator === "nadaraya-watson" && options.degree) refuse("degree", "estimator", " Its degree is 0.");
  if (estimator === "local-polynomial" && derivative > degree) {
    refuse("derivative", "degree", " The degree must be at least the derivative.");
  }
  if (estimator !== "local-polynomial" && derivative > 2)
    refuse("derivative", "estimator", " The most is 2.");

  if (estimator === "priestley-chao" || estimator === "gasser-muller") {
    if (algorithm === "binned") refuse("algorithm", "estimator");
    if (facts.relativeWeights) {
      invalidOption(
        `weights do not work with ${described("estimator")}, which weighs rows by their spacing.`,
      );
    }
  }
  if (estimator === "gasser-muller") {
    if (typeof options.kernel === "function")
      refuse("kernel", "estimator", " It needs the kernel's integral.");
    if (options.kernel === "uniform" && derivative === 2)
      refuse("derivative", "kernel", " That kernel has no slope.");
  }

  if (asks(options, "span")) refuseAny(["neighbors"], "span");
  if (asks(options, "at")) refuseAny(["points"], "at");
  if (asks(options, "family")) {
    refuseAny(["robust"], "family");
    if (typeof options.kernel === "string" && /\d/.test(options.kernel)) {
      refuse("kernel", "family", " A likelihood needs weights that are not negative.");
    }
  }
  if (algorithm === "binned") refuseAny(["span", "neighbors", "robust", "family"], "algorithm");
  else if (asks(options, "bins")) invalidOption(`${described("bins")} needs algorithm: "binned".`);

  if (asks(options, "per") && !(facts.temporal && derivative > 0)) {
    invalidOption(`${described("per")} needs a derivative, and dates as x (or temporal: true).`);
  }
  if (facts.temporal && typeof bandwidth === "number" && bandwidth <= 1) {
    invalidOption(
      `${described("bandwidth")} is in milliseconds, because x holds dates. For a share of the rows, ` +
        `which d3 and Vega call bandwidth, use span; or give a duration such as "30 days".`,
    );
  }
}
