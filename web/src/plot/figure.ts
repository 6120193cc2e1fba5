export type Range = [number, number];

export interface Axis {
  label?: string;
  /** "time" reads values as epoch milliseconds, in UTC. */
  type?: "linear" | "log" | "time";
  /** Fitted to the marks unless given. */
  domain?: Range;
}

/** A place in the palette, from 0, or the colour of the text, or its faint shade. */
export type Color = number | "ink" | "muted";

/** Points are painted again only when this object, the axes or the theme change. */
export interface Points {
  x: Float64Array;
  y: Float64Array;
  color: Color;
}

/** A line in order of x, with a gap at each NaN, and with a band if it has `lower` and `upper`. */
export interface Line {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  lower?: ArrayLike<number>;
  upper?: ArrayLike<number>;
  color: Color;
  /** Names the line in the legend and the tooltip. */
  label?: string;
  /** Thin lines are background: they are in neither the legend nor the tooltip. */
  stroke?: "solid" | "dashed" | "thin";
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
  const lines = foregroundLines(figure);
  return lines.length > 1 ? lines.filter(({ label }) => label !== undefined) : [];
}
