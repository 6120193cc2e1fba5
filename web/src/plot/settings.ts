import { TABLE } from "../../prebuilt/table.js";
import { parseNumber } from "../input/text.js";
import type { CurveOptions } from "../smooth/types.js";

type Hyphenated<Name> = Name extends `${infer Option}.${infer Part}` ? `${Option}-${Part}` : Name;
type Setting = Hyphenated<Exclude<keyof typeof TABLE.options, "at">>;

/** The options of `smooth` as text: the attributes of `<kernreg-plot>`, or the parameters of a URL. */
export const SETTINGS = Object.keys(TABLE.options)
  .filter((name) => name !== "at")
  .map((name) => name.replace(".", "-")) as readonly Setting[];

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
  for (const name of SETTINGS) {
    const text = settings[name];
    if (text === undefined) continue;
    const value = readValue(name, text.trim());
    if (name.startsWith("interval-")) interval[name.slice("interval-".length)] = value;
    else options[name] = value;
  }
  if (Object.keys(interval).length > 0) options.interval = { level: options.interval, ...interval };
  return options;
}
