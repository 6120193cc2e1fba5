import { TABLE } from "../../prebuilt/table.js";
import { parseNumber } from "../input/text.js";
import type { CurveOptions } from "../smooth/types.js";

type Hyphenated<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends "." ? "-" : First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Hyphenated<Rest>}`
  : Name;
type Setting = Hyphenated<Exclude<keyof typeof TABLE.options, "at" | "temporal">>;

/** Each option's name by that of its attribute. Where the curve lies, and whether x is dates, follow from the data. */
const OPTION_OF = new Map(
  Object.keys(TABLE.options)
    .filter((name) => name !== "at" && name !== "temporal")
    .map((name) => [name.replace(/\.|(?=[A-Z])/g, "-").toLowerCase() as Setting, name]),
);

/** The options of `smooth` as text: the attributes of `<kernreg-plot>`, or the parameters of a URL. */
export const SETTINGS: readonly Setting[] = [...OPTION_OF.keys()];

export type Settings = Partial<Record<Setting, string>>;

function readValue(name: string, text: string): unknown {
  if (text === "" && name === "interval") return 0.95;
  if (text === "" || text === "true") return true;
  if (text === "false") return false;
  const number = parseNumber(text);
  return Number.isNaN(number) ? text : number;
}

/** Only converts: `smooth` checks the values. */
export function readSettings(settings: Settings): CurveOptions {
  const options: Record<string, unknown> = {};
  const interval: Record<string, unknown> = {};
  for (const [name, option] of OPTION_OF) {
    const text = settings[name];
    if (text === undefined) continue;
    const value = readValue(name, text.trim());
    if (option.startsWith("interval.")) interval[option.slice("interval.".length)] = value;
    else options[option] = value;
  }
  if (Object.keys(interval).length > 0) options.interval = { level: options.interval, ...interval };
  return options;
}
