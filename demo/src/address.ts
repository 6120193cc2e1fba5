// The state in the URL's fragment, which browsers do not send to the server.
import { SETTINGS, type Settings } from "kernreg/plot";
import { SAMPLES } from "./samples.js";
import type { Columns, State } from "./state.js";

export interface Address {
  sample?: string;
  columns?: Columns;
  settings?: Settings;
}

export function readAddress(): Address {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const { data, y, by, weights } = Object.fromEntries(parameters);
  const predictors = parameters.getAll("x");
  const settings = [...parameters].filter(([name]) => (SETTINGS as readonly string[]).includes(name));
  return {
    sample: Object.hasOwn(SAMPLES, data) ? data : undefined,
    columns: y && predictors.length > 0 ? { predictors, y, by, weights } : undefined,
    settings: y || settings.length > 0 ? Object.fromEntries(settings) : undefined,
  };
}

let timer: ReturnType<typeof setTimeout>;

/** Waits for a pause, because browsers limit how often a page may change its address. */
export function writeAddress({ source, columns: { predictors, ...columns }, settings }: State): void {
  const parameters = new URLSearchParams(source.sample ? { data: source.sample } : {});
  for (const name of predictors) parameters.append("x", name);
  for (const [name, value] of Object.entries({ ...columns, ...settings })) {
    if (value !== undefined) parameters.set(name, value);
  }
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${parameters}`), 200);
}
