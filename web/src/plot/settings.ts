import { parseNumber } from "../input/text.js";
import type { CurveOptions } from "../smooth/types.js";

/** The options of `smooth` as text: the attributes of `<kernreg-plot>`, or the parameters of a URL. */
export const SETTINGS = [
  "estimator",
  "kernel",
  "degree",
  "bandwidth",
  "span",
  "neighbors",
  "adjust",
  "derivative",
  "per",
  "robust",
  "family",
  "interval",
  "interval-kind",
  "interval-method",
  "interval-bias",
  "interval-seed",
  "correlation",
  "boundary",
  "points",
  "algorithm",
  "bins",
] as const;

export type Settings = Partial<Record<(typeof SETTINGS)[number], string>>;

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
