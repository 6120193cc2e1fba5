import { invalidOption, show } from "../errors.js";
import { type Duration, duration, parseDuration } from "../input/duration.js";
import { either, flag, oneOf, positive, type Rules } from "../input/options.js";

export interface SummaryOptions {
  /** The width of a cell: a number in x units, or a duration. At most a third of the finest bandwidth wanted. */
  resolution: number | Duration;
  /** Whether numeric x is epoch milliseconds. Default: whether the resolution is a duration, or x comes as dates. */
  temporal?: boolean;
  /** With `"frequency"`, a weight counts as that many rows. Default `"relative"`. */
  weightType?: "relative" | "frequency";
}

export const summaryRules: Rules<SummaryOptions> = {
  resolution: /* @__PURE__ */ either(positive, duration),
  temporal: flag,
  weightType: /* @__PURE__ */ oneOf(["relative", "frequency"]),
};

/** A summary outside the engine. */
export interface Contents {
  resolution: number;
  temporal: boolean;
  weightType: "relative" | "frequency";
  dropped: number;
  /** `CELL_FIELDS`, cell after cell. */
  cells: Float64Array;
}

export const POWERS = 12;

/** The numbers of one cell, in the order of the engine's CellRecord. Version 1 of the stored form fixes it. */
export const CELL_FIELDS = /* @__PURE__ */ (() => [
  ...["x_min", "x_max", "n", "y_ref", "wee", "wwee", "ww", "wwe"],
  ...Array.from({ length: POWERS }, (_, k) => [`w${k}`, `we${k}`]).flat(),
])();

/** In x units. The option has passed its rule, if it was given. */
export function widthOf(resolution: number | Duration | undefined): number {
  if (resolution === undefined) {
    invalidOption(
      `resolution is needed: the width of a cell, as a number or a duration such as "1 hour".`,
      "resolution",
    );
  }
  const width = typeof resolution === "number" ? resolution : parseDuration(resolution);
  if (width < 1e-280 || width > 1e280)
    invalidOption(`resolution must be from 1e-280 to 1e280, not ${show(resolution)}.`, "resolution");
  return width;
}
