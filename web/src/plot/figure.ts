export type Range = [number, number];

export type TimeZone = "utc" | "local";

export interface Axis {
  label?: string;
  /** "time" reads values as epoch milliseconds. */
  type?: "linear" | "log" | "time";
  /** Fitted to the marks unless given. So is an end that is NaN. */
  domain?: Range;
  /** A format of d3-format or, for times, of d3-time-format. */
  format?: string;
  /** Such as "%" or "kg". A currency's sign goes before the number. */
  unit?: string;
  /** For times that go round, as the hours of a day do: they are shown without their date. */
  isCyclic?: boolean;
  /** UTC, unless every point is at a local midnight. */
  zone?: TimeZone;
  /** The values are multiples of this, as years are of 1, so no tick or reading falls between. Found from the points. */
  step?: number;
}

/** A place in the palette, from 0; the colour of the text, or its faint shade; or any colour of CSS. */
export type Color = number | "ink" | "muted" | (string & {});

/** Points are painted again only when this object, the axes or the theme change. */
export interface Points {
  x: Float64Array;
  y: Float64Array;
  color: Color;
  /** Lines of text for the tooltip, when the reader points at this row. */
  describe?(row: number): string[];
}

/** A line in order of x, with a gap at each NaN, and with a band if it has `lower` and `upper`. */
export interface Line {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  lower?: ArrayLike<number>;
  upper?: ArrayLike<number>;
  /** Shades the space between the line and these values, as in a fan. */
  fillTo?: ArrayLike<number>;
  color: Color;
  /** Names the line in the legend and the tooltip. */
  label?: string;
  /** Thin lines are background: they are in neither the legend nor the tooltip. A fan's edges are in the tooltip. */
  stroke?: "solid" | "dashed" | "thin" | "edge";
}

/** A reference line across the plot, at one x or one y. */
export interface Rule {
  x?: number;
  y?: number;
  label?: string;
}

export interface Figure {
  x: Axis;
  y: Axis;
  points?: Points[];
  lines?: Line[];
  rules?: Rule[];
  /** "end" names each line at its end, with its last value, if there is room for that. */
  labels?: "legend" | "end";
  /** A sentence under the plot that says what the shading is. */
  key?: string;
}

/** How one estimate comes about: the rows that count towards it, and the polynomial fitted to them. */
export interface Lens {
  /** In order of x. */
  rows: { x: number; y: number; weight: number }[];
  fit?: { x: number[]; y: number[] };
  color: Color;
}

export function foregroundLines(figure: Figure): Line[] {
  return (figure.lines ?? []).filter(({ stroke }) => stroke !== "thin");
}

/** A lone line needs no legend: the axis names it. */
export function legendLines(figure: Figure): Line[] {
  const lines = foregroundLines(figure).filter(({ stroke }) => stroke !== "edge");
  return lines.length > 1 ? lines.filter(({ label }) => label !== undefined) : [];
}
