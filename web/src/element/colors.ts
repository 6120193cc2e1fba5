import { invalidOption, show } from "../errors.js";
import { suggestion } from "../input/options.js";
import type { Color } from "../plot/figure.js";
import type { Series } from "../plot/series.js";

/** Colours by the name of a group or a column: an object, a Map, or text such as "Labour: #e4003b; Green: green". */
export type Colors = string | Readonly<Record<string, Color>> | ReadonlyMap<string, Color>;

export function checkColor(option: string, color: Color): Color {
  const isOwn =
    typeof color === "number" ? Number.isInteger(color) && color >= 0 : ["ink", "muted"].includes(color);
  if (isOwn || CSS.supports("color", String(color))) return color;
  return invalidOption(
    `${option} has ${show(color)}, which is no colour. Semicolons part one entry from the next.`,
    option,
  );
}

function entriesOf(colors: Colors): [string, Color][] {
  if (typeof colors !== "string") return Symbol.iterator in colors ? [...colors] : Object.entries(colors);
  const entries = colors.split(";").filter((entry) => entry.trim());
  return entries.map((entry) => {
    const colon = entry.lastIndexOf(":");
    return [entry.slice(0, Math.max(0, colon)).trim(), entry.slice(colon + 1).trim()];
  });
}

/** Kept, because a plot paints again any points that it has not seen. */
const recolored = new WeakMap<Series, Series>();

/** The series in their colours. A lone one goes by the name of its column, and a colour with no name serves any. */
export function applyColors(
  allSeries: Series[],
  colors: Colors,
  column: string,
): { series: Series[]; slips: string[] } {
  const byName = new Map(
    entriesOf(colors).map(([name, color]) => [String(name), checkColor("colors", color)]),
  );
  const names = allSeries.map(({ name = column }) => name);
  const series = allSeries.map((each, i) => {
    const color = byName.get(names[i]) ?? byName.get("");
    if (color === undefined) return each;
    if (recolored.get(each)?.color !== color) recolored.set(each, { ...each, color });
    return recolored.get(each) as Series;
  });
  // A name that is like none of the uncoloured ones may be of a group that these data lack.
  const uncolored = names.filter((name) => !byName.has(name));
  const slips = [...byName.keys()]
    .filter((name) => !names.includes(name) && suggestion(name, uncolored))
    .map((name) => `colors names ${show(name)}, but no curve has that name.${suggestion(name, uncolored)}`);
  return { series, slips };
}
