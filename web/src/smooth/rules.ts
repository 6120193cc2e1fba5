// The JavaScript types that options may have. Their ranges, and which goes with which, are the engine's to check.
import { TABLE } from "../../prebuilt/table.js";
import { duration } from "../input/duration.js";
import { KERNEL_NAMES } from "../input/kernel-names.js";
import {
  callable,
  column,
  either,
  flag,
  oneOf,
  record,
  type Rule,
  rule,
  type Rules,
} from "../input/options.js";
import type { ColumnOptions, CurveOptions, IntervalOptions, SmoothOptions, WeightOptions } from "./types.js";

export type RuleSet = Readonly<Record<string, Rule>>;

type TableOption = keyof typeof TABLE.options;

/** The options that are not part of another. */
type OptionName = Exclude<TableOption, `${string}.${string}`>;

function ruleOf(name: TableOption, ...others: Rule[]): Rule {
  const { numbers, words } = TABLE.options[name] as { numbers?: string; words: readonly string[] };
  const number = numbers === undefined ? [] : [rule(numbers, (value) => typeof value === "number")];
  return either(...number, ...others, ...(words.length > 0 ? [oneOf(words)] : []));
}

function rulesUnder(prefix: string): RuleSet {
  const names = (Object.keys(TABLE.options) as TableOption[]).filter((name) => name.startsWith(prefix));
  const rules = names.map((name) => [name.slice(prefix.length), ruleOf(name)] as const);
  return Object.fromEntries(rules.filter(([key]) => !key.includes(".")));
}

export const intervalRules = {
  level: ruleOf("interval"),
  ...rulesUnder("interval."),
} as Rules<IntervalOptions>;

const boundsPair = rule(
  "[low, high], each a number or null",
  (value) =>
    Array.isArray(value) &&
    value.length === 2 &&
    value.every((end) => end === null || typeof end === "number"),
);

const period = either(
  rule("a period", (value) => typeof value === "number"),
  duration,
);
const periods = rule("a list of them", (value) => Array.isArray(value) && value.every(period.accepts));

/** The table's, and the forms that only JavaScript has. It compiles only if `CurveOptions` has the table's keys. */
export const curveRules: Rules<CurveOptions> & Rules<Pick<CurveOptions, OptionName>> = {
  ...(rulesUnder("") as Record<OptionName, Rule>),
  kernel: either(oneOf(KERNEL_NAMES), callable),
  bandwidth: ruleOf("bandwidth", duration),
  per: duration,
  period: ruleOf("period", duration),
  robust: ruleOf("robust", flag),
  causal: flag,
  bounds: ruleOf("bounds", boundsPair),
  season: ruleOf("season", period, periods),
  breaks: ruleOf("breaks", column),
  interval: ruleOf("interval", record),
  at: ruleOf("at", column),
  temporal: flag,
};

export const weightRules: Rules<WeightOptions> = {
  weights: column,
  weightType: oneOf(["relative", "frequency"]),
};

export const columnRules: Rules<ColumnOptions> = {
  ...weightRules,
  trials: column,
  cluster: column,
  effects: column,
};

export const smoothRules: Rules<SmoothOptions> = { ...curveRules, ...columnRules };

/** The rules of the options that some of the table's terms name. */
function rulesFor(terms: readonly string[]): RuleSet {
  const names = terms.map((term) => term.split("=")[0]);
  return Object.fromEntries(Object.entries(curveRules).filter(([name]) => names.includes(name)));
}

/** For a function that stands for one estimator. */
export function estimatorRules(name: keyof typeof TABLE.estimators): RuleSet {
  return { ...rulesFor([...TABLE.estimators[name].takes, "points", "at", "temporal"]), ...weightRules };
}

export function callRules(name: keyof typeof TABLE.calls): RuleSet {
  return rulesFor(TABLE.calls[name]);
}
