import * as Plot from "@observablehq/plot";
import { numberGroups } from "../input/labels.js";
import { smoothRules } from "../smooth/rules.js";
import { toRows } from "../smooth/to-rows.js";
import { COLUMNS, type Columns, fitColumns, type MarkFitOptions } from "./fit.js";

export interface SmoothYOptions
  extends Omit<Plot.LineOptions, "interval">, MarkFitOptions<Plot.ChannelValue> {
  /** The band's level, or 0 for no band. Default 0.95. `interval` can say more. */
  ci?: number;
}

type Options = Record<string, unknown>;

/** The vertices of every facet's curves. `source` is a row of the vertex's group, which lends it its other channels. */
interface Vertices {
  facets: number[][];
  rows: { x: number | Date; y: number; lower?: number; upper?: number; z: number; source: number }[];
}

/** The channels that hold for a whole curve. */
const STYLES = [
  "stroke",
  "fill",
  "opacity",
  "strokeOpacity",
  "strokeWidth",
  "fillOpacity",
  "title",
  "href",
  "ariaLabel",
];

function valuesOf(data: Plot.Data, channel: unknown): unknown[] {
  const value = (channel as { value?: unknown } | undefined)?.value ?? channel;
  return Plot.valueof(data, value as Plot.ChannelValue) ?? [];
}

/** As in Plot, z or else the first colour that is a channel. */
function groupsOf(data: Plot.Data, { z, fill, stroke }: Options): Uint32Array | undefined {
  const columns = (z === undefined ? [fill, stroke] : [z]).map((channel) => valuesOf(data, channel));
  const labels = columns.find((column) => column.some((label) => label !== undefined));
  return labels && numberGroups(labels).groupOf;
}

function fitFacets(data: Plot.Data, facets: number[][], channels: Options, options: Options): Vertices {
  const groupOf = groupsOf(data, channels);
  const sources = facets.flatMap((facet) => Array.from(facet));
  const keys = facets.flatMap((facet, place) => Array.from(facet, (row) => `${place} ${groupOf?.[row]}`));
  const columns: Columns = { by: keys };
  for (const name of ["x", "y", ...COLUMNS].filter((each) => channels[each] !== undefined)) {
    const values = valuesOf(data, channels[name]);
    columns[name] = sources.map((row) => values[row]);
  }

  const vertices: Vertices = { facets: facets.map(() => []), rows: [] };
  let first = 0;
  for (const [key, curve] of fitColumns<string>(columns, options)) {
    // The curves come in the order of their groups' first rows.
    first = keys.indexOf(key, first);
    for (const row of toRows(curve)) {
      vertices.facets[parseInt(key)].push(
        vertices.rows.push({ ...row, z: first, source: sources[first] }) - 1,
      );
    }
  }
  return vertices;
}

/** A mark's options, with a transform that puts the vertices of the curves in place of the rows. */
function onVertices(
  style: Options,
  outputs: Record<string, keyof Vertices["rows"][0]>,
  labels: Options,
  fit: (data: Plot.Data, facets: number[][], plot?: Plot.PlotOptions) => Vertices,
): Options {
  const columns = Object.keys(outputs).map((name) => [name, ...Plot.column(labels[name[0]])] as const);
  // A field's name can be read from the lent rows. An array or an accessor goes by the rows' places.
  const byPlace = STYLES.filter((name) => Object(style[name]) === style[name]);
  const lent = byPlace.map((name) => [name, ...Plot.column(style[name])] as const);

  const transform = (data: Plot.Data, facets: number[][], plot?: Plot.PlotOptions): object => {
    const { rows, facets: fitted } = fit(data, facets, plot);
    for (const [name, , set] of columns) set(rows.map((row) => row[outputs[name]]));
    for (const [name, , set] of lent) {
      const values = valuesOf(data, style[name]);
      set(rows.map(({ source }) => values[source]));
    }
    const given = Array.from(data as Iterable<unknown>);
    return { data: rows.map(({ source }) => given[source]), facets: fitted };
  };
  const channels = [...columns, ...lent].map(([name, value]) => {
    const spec = style[name] as { value?: unknown } | undefined;
    return [name, spec?.value === undefined ? value : { ...spec, value }];
  });
  return { ...Plot.transform(style, transform as Plot.TransformFunction), ...Object.fromEntries(channels) };
}

/**
 * A smooth curve with its band, for each group and facet. It is used as `Plot.linearRegressionY` is, and also takes
 * the options of `smooth`.
 *
 * @example
 * smoothY(polls, { x: "date", y: "approval", stroke: "party", weights: "sampleSize" });
 */
export function smoothY(data: Plot.Data, given: SmoothYOptions = {}): Plot.CompoundMark {
  const { x = Plot.indexOf, y = Plot.identity, z, ci = 0.95, stroke, fill, tip, ...rest } = given;
  const entries = Object.entries(rest);
  const pick = (test: (name: string) => boolean): Options =>
    Object.fromEntries(entries.filter(([name]) => test(name)));
  const options = pick((name) => name in smoothRules && !COLUMNS.includes(name));
  options.interval ??= ci || undefined;
  const channels = { x, y, z, stroke, fill, ...pick((name) => COLUMNS.includes(name)) };
  const style = pick((name) => !(name in smoothRules));

  const fit = (rows: Plot.Data, facets: number[][], plot?: Plot.PlotOptions): Vertices =>
    fitFacets(rows, facets, channels, { xScale: plot?.x?.type === "log" ? "log" : undefined, ...options });
  // Plot transforms the band and then the line, which takes over the band's fit.
  let handed: Vertices | undefined;
  const bandStyle = { fillOpacity: 0.15, ...style, fill: fill ?? (stroke === "none" ? undefined : stroke) };
  const band = onVertices(
    bandStyle,
    { x: "x", y1: "lower", y2: "upper", z: "z" },
    channels,
    (...args) => (handed = fit(...args)),
  );
  const line = onVertices({ ...style, stroke, tip }, { x: "x", y: "y", z: "z" }, channels, (...args) => {
    const vertices = handed ?? fit(...args);
    handed = undefined;
    return vertices;
  });
  const hasBand = options.interval !== undefined && fill !== "none" && fill !== null;
  return Plot.marks(hasBand ? Plot.areaY(data, band) : null, Plot.line(data, line));
}
