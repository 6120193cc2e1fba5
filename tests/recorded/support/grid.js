// The values of the options, and ways to combine them with the designs.
import { createRandom } from "../../web/support/random.js";
import { argumentsFor, USUAL_DESIGNS } from "./designs.js";
import { label } from "./recording.js";

export const KERNELS = [
  "gaussian",
  "epanechnikov",
  "biweight",
  "triweight",
  "tricube",
  "triangular",
  "uniform",
  "cosine",
];
export const HIGHER_ORDER_KERNELS = ["gaussian4", "gaussian6", "epanechnikov4", "epanechnikov6"];
export const SPACING_ESTIMATORS = ["priestley-chao", "gasser-muller"];
export const TEXTBOOK_ESTIMATORS = ["local-polynomial", "nadaraya-watson", ...SPACING_ESTIMATORS];

/** The named selectors but "bootstrap", which rests on the default curve. */
export const SELECTORS = ["rule-of-thumb", "plugin", "cv", "gcv", "aicc", "oscv", "bagged-cv"];

export const logistic = (u) => 1 / (Math.exp(u) + 2 + Math.exp(-u));

/** Every combination of the values. An undefined value leaves its option out. */
export function cross(choices) {
  let combinations = [{}];
  for (const [key, values] of Object.entries(choices)) {
    combinations = combinations.flatMap((rest) =>
      values.map((value) => (value === undefined ? rest : { ...rest, [key]: value })),
    );
  }
  return combinations;
}

/** `count` of the combinations, drawn with a fixed seed. */
export function some(count, choices) {
  const all = cross(choices);
  return createRandom(count)
    .permutation(all.length)
    .slice(0, count)
    .map((index) => all[index]);
}

export const INTERVALS = cross({
  kind: ["pointwise", "simultaneous", "prediction"],
  method: [undefined, "bootstrap"],
  bias: [undefined, "ignore"],
});

/** Ways to add cases of `call(x, y, options)`, given a list of options. */
export function casesOf(add, call, ...prefix) {
  const on = (names, list = [{}]) => {
    for (const name of names) {
      for (const options of list)
        add(label(...prefix, name, options), () => call(...argumentsFor(name, options)));
    }
  };
  return {
    /** Each of the options on each of the named designs. */
    on,
    /** Each of the options on one design, taking the usual designs in turn. */
    inTurn: (list) =>
      list.forEach((options, index) => on([USUAL_DESIGNS[index % USUAL_DESIGNS.length]], [options])),
  };
}

/** Adds a case for each `[method, ...arguments]`, all called in turn on the one object that `create` makes. */
export function addSequence(add, name, create, steps) {
  let held;
  steps.forEach(([method, ...args], index) => {
    const words = args.map((given) => (typeof given === "object" ? given : String(given)));
    add(label(name, `#${index}`, method, ...words), () => {
      held ??= create();
      try {
        return held[method](...args);
      } finally {
        if (index === steps.length - 1) held.dispose();
      }
    });
  });
}
