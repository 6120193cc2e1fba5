import type { Regression as Held } from "../../prebuilt/multivariate.js";
import { invalidOption, KernregError, show } from "../errors.js";
import { readColumn, type Value } from "../input/columns.js";
import {
  checkOptions,
  either,
  flag,
  integer,
  record,
  rule,
  type Rules,
  suggestion,
} from "../input/options.js";
import { anything, byColumn } from "./design.js";
import { type Predictor, readPredictor } from "./predictor.js";

const MAX_GRID_POINTS = 4_000_000;

export interface GridOptions {
  /** The predictor that runs across. By default the first continuous one. */
  x?: string;
  /** The predictor that runs up. By default the next continuous one. */
  y?: string;
  /** Along both axes, or `[across, up]`. 100 by default. */
  points?: number | readonly [number, number];
  /** By column, `[min, max]`. By default the data's own. */
  extent?: Readonly<Record<string, readonly [Value, Value]>>;
  /** Where the other predictors are held. By default at their median, or their commonest level. */
  at?: Readonly<Record<string, Value>>;
  /** Whether to give NaN where no row is near. `true` by default. */
  blank?: boolean;
}

/** A surface on an even grid, laid out as d3-contour and Observable Plot take it. */
export interface Grid {
  x: Float64Array;
  y: Float64Array;
  /** The estimate at `(x[i], y[j])` is `values[j * width + i]`. */
  values: Float64Array;
  width: number;
  height: number;
  /** The predictors along x and y. */
  columns: [string, string];
  /** Where each of the other predictors was held. */
  at: Record<string, Value>;
}

function gridRules(): Rules<GridOptions> {
  const name = rule("a predictor's name", (value) => typeof value === "string");
  const count = integer(2);
  const counts = rule(
    "two of them",
    (value) => Array.isArray(value) && value.length === 2 && value.every(count.accepts),
  );
  return { x: name, y: name, points: either(count, counts), extent: record, at: record, blank: flag };
}

function chooseAxes({ x, y }: GridOptions, predictors: readonly Predictor[]): [string, string] {
  const continuous = predictors.filter(({ type }) => type === "continuous").map(({ name }) => name);
  for (const [option, name] of Object.entries({ x, y })) {
    if (name !== undefined && !continuous.includes(name)) {
      invalidOption(
        `${option} is ${show(name)}, which is not a continuous predictor.${suggestion(name, continuous)}`,
        option,
      );
    }
  }
  const across = x ?? continuous.find((name) => name !== y);
  const up = y ?? continuous.find((name) => name !== across);
  if (across === undefined || up === undefined || across === up)
    invalidOption("A grid needs two different continuous predictors.");
  return [across, up];
}

function readExtent(name: string, extent: readonly [Value, Value]): Float64Array {
  const { values } = readColumn(`extent.${name}`, extent);
  if (!(values[0] < values[1] && Number.isFinite(values[1] - values[0]))) {
    invalidOption(
      `extent.${name} must be finite and increasing, not ${show(values[0])} to ${show(values[1])}.`,
      `extent.${name}`,
    );
  }
  return values;
}

function readHeld(predictor: Predictor, value: Value): number {
  const [held] = readPredictor(predictor, [value]);
  if (!Number.isFinite(held))
    invalidOption(
      `at.${predictor.name} must be a value of that column, not ${show(value)}.`,
      `at.${predictor.name}`,
    );
  return held;
}

export function evaluateGrid(held: Held, predictors: readonly Predictor[], given?: GridOptions): Grid {
  const options = checkOptions(given, gridRules());
  const names = predictors.map(({ name }) => name);
  const columns = chooseAxes(options, predictors);
  const { points = 100, blank = true } = options;
  const [width, height] = typeof points === "number" ? [points, points] : points;
  if (width * height > MAX_GRID_POINTS) {
    const message = `points asks for ${width * height} in all; the limit is ${MAX_GRID_POINTS}.`;
    throw new KernregError("too-large", message, { option: "points" });
  }

  const pair = rule("[min, max]", (value) => Array.isArray(value) && value.length === 2);
  const extents = byColumn("extent", options.extent, names, pair);
  const values = byColumn("at", options.at, names, anything);
  names.forEach((name, j) => {
    if (columns.includes(name) && values[j] !== undefined)
      invalidOption(`at.${name} holds an axis of the grid.`, `at.${name}`);
    if (!columns.includes(name) && extents[j])
      invalidOption(`extent.${name} is for a column that is not an axis of the grid.`, `extent.${name}`);
  });

  const axes = columns.map((name, axis) => {
    const column = names.indexOf(name);
    return {
      column,
      points: [width, height][axis],
      extent: extents[column] && readExtent(name, extents[column]),
    };
  });
  const fixed = predictors.map((predictor, j) =>
    values[j] === undefined ? undefined : readHeld(predictor, values[j]),
  );
  const { held: used, ...surface } = held.grid({ axes, held: fixed, blank });

  const at = predictors
    .map(({ name, levels }, j) => [name, values[j] ?? levels?.[used[j]] ?? used[j]] as const)
    .filter(([name]) => !columns.includes(name));
  return { ...surface, width, height, columns, at: Object.fromEntries(at) };
}
