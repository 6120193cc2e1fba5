import { invalidData, invalidOption, show } from "../errors.js";
import { checkSameLength, type Column, isIterable, readColumn, type Value } from "../input/columns.js";
import { type Data as Table, isOwnTable, openRows, type Rows } from "../input/data.js";
import {
  checkOption,
  checkOptions,
  column,
  isRecord,
  oneOf,
  record,
  type Rule,
  type Rules,
  suggestion,
} from "../input/options.js";
import { readLabels } from "../input/labels.js";
import { checkNoThirdArgument, columnOf, type Field, hasField, withColumns } from "../input/rows.js";
import {
  columnLabel,
  learnPredictor,
  type Predictor,
  PREDICTOR_TYPES,
  type PredictorType,
  readPredictor,
} from "./predictor.js";

/** Predictors by name, as in `{ age: [...], region: [...] }`. */
export type Columns = Readonly<Record<string, Column>>;

/** Locations: named columns, or rows with the same fields as those that were fitted. */
export type Points = Table<unknown>;

/** Where in each row a model finds its data. */
export interface RowFields<Row> {
  /** Field names, or an object that gives each predictor's name a field or an accessor. */
  x: readonly string[] | Readonly<Record<string, Field<Row>>>;
  y: Field<Row>;
  weights?: Field<Row>;
  cluster?: Field<Row> | Iterable<unknown>;
}

/** The options of a call on rows. */
export type RowOptions<Row, Options> = RowFields<Row> & Omit<Options, "weights" | "cluster">;

/** Each predictor's field, by name. */
export type Fields = Readonly<Record<string, Field<unknown>>>;

/** What every model takes. */
export interface DataOptions {
  /** By column. Text that is no number or date is `"unordered"`; all else is `"continuous"`. */
  types?: Readonly<Record<string, PredictorType>>;
  /** By column, the levels of text in order. They make a column `"ordered"`, unless `types` says otherwise. */
  levels?: Readonly<Record<string, Iterable<Value>>>;
  weights?: Column;
}

/** What every model takes, but a coreset does not. */
export interface ModelDataOptions extends DataOptions {
  /** Labels, such as the school. Rows with one label may share noise: smoothness and errors allow for it. */
  cluster?: Iterable<unknown>;
}

/** A rule for each of a model's options but the `DataOptions`. */
export type OwnRules<Options> = Rules<Omit<Options, keyof DataOptions>>;

const dataRules = { types: record, levels: record, weights: column };

/** A fitting call's arguments in the form `(X, y, options)`, whichever form they came in. */
export interface Call {
  X: Columns;
  y: Column;
  options: Record<string, unknown> | undefined;
  fields?: Fields;
}

/** What the engine takes. Missing values are NaN here; the engine leaves their rows out. */
export interface Data {
  names: string[];
  x: Float64Array[];
  y: Float64Array;
  weights?: Float64Array;
  cluster?: Float64Array;
}

/** A fitting call, read and checked. */
export interface Design<Options> {
  predictors: Predictor[];
  fields?: Fields;
  data: Data;
  options: Partial<Options>;
}

function toFields(x: unknown): Fields {
  if (isRecord(x)) return x as Fields;
  if (!Array.isArray(x) || !x.every((name) => typeof name === "string")) {
    invalidOption(`x must be an array of field names or an object of accessors, not ${show(x)}.`, "x");
  }
  const repeated = x.find((name, index) => x.indexOf(name) < index);
  if (repeated !== undefined) invalidOption(`x names ${show(repeated)} twice.`, "x");
  return Object.fromEntries(x.map((name) => [name, name]));
}

function pluckColumns(rows: Rows, fields: Fields): Columns {
  const columns = Object.entries(fields).map(([name, field]) => [name, columnOf("x", rows, field)]);
  return Object.fromEntries(columns);
}

/** Applies the accessors of a call on rows. Nothing is converted yet. */
export function toCall(first: unknown, second: unknown, third: unknown): Call {
  if (isRecord(first) && !isRecord(second))
    return { X: first as Columns, y: second as Column, options: third as Call["options"] };
  if (Object(first) !== first || !isRecord(second)) {
    invalidData("Pass an object of named columns and then y, or an array of rows and then { x, y }.");
  }
  checkNoThirdArgument(third);
  const rows = openRows(first);
  const { x, y, weights, ...options } = second as Record<string, Field<unknown>>;
  const fields = toFields(x);
  return {
    X: pluckColumns(rows, fields),
    y: columnOf("y", rows, y),
    options: withColumns(
      rows,
      weights === undefined ? options : { ...options, weights: columnOf("weights", rows, weights) },
    ),
    fields,
  };
}

/** For `byColumn`, when what a value may be depends on its column. */
export const anything: Rule = { expected: "", accepts: () => true };

export function checkIsPredictor(option: string, name: string, names: readonly string[]): void {
  if (names.includes(name)) return;
  invalidOption(`${option} names ${show(name)}, which is not a predictor.${suggestion(name, names)}`, option);
}

/** Checks an option that is an object keyed by column name, and lists its values in the columns' order. A number is for every column. */
export function byColumn<Item>(
  option: string,
  values: Readonly<Record<string, Item>> | (Item & number) | undefined,
  names: readonly string[],
  rule: Rule,
): (Item | undefined)[] {
  if (typeof values === "number") return names.map(() => values);
  const given = new Map(Object.entries(values ?? {}));
  for (const [name, value] of given) {
    checkIsPredictor(option, name, names);
    if (value !== undefined) checkOption(`${option}.${name}`, value, rule);
  }
  return names.map((name) => given.get(name));
}

/** Reads `(X, y, options)` or `(rows, options)`. `rules` are those of the model's own options. */
export function readDesign<Options extends ModelDataOptions>(
  args: readonly unknown[],
  rules: OwnRules<Options>,
): Design<Options> {
  const call = toCall(args[0], args[1], args[2]);
  const options = checkOptions(call.options as Options | undefined, { ...dataRules, ...rules });
  const names = Object.keys(call.X);
  if (names.length === 0) invalidData("There must be at least one predictor.");

  const types = byColumn("types", options.types, names, oneOf(PREDICTOR_TYPES));
  const levels = byColumn("levels", options.levels, names, column);
  const y = readColumn("y", call.y).values;
  const columns = names.map((name, j) => {
    const learnt = learnPredictor(name, call.X[name], { type: types[j], levels: levels[j] });
    checkSameLength(columnLabel(name), learnt.values.length, "y", y.length);
    return learnt;
  });
  const weights = options.weights && readColumn("weights", options.weights).values;
  if (weights) checkSameLength("weights", weights.length, "y", y.length);
  const cluster = options.cluster && readLabels("cluster", options.cluster).values;
  if (cluster) checkSameLength("cluster", cluster.length, "y", y.length);

  return {
    predictors: columns.map(({ predictor }) => predictor),
    fields: call.fields,
    data: { names, x: columns.map(({ values }) => values), y, weights, cluster },
    options,
  };
}

/** Locations as named columns, with any accessors applied. */
export function pointColumns(points: Points, names: readonly string[], fields?: Fields): Columns {
  const refuse = (name: string): never =>
    invalidData(`${columnLabel(name)} is missing: the model was fitted with it.`);
  if (isIterable(points) || isOwnTable(points)) {
    const rows = openRows(points);
    const wanted = Object.fromEntries(names.map((name) => [name, fields?.[name] ?? name]));
    for (const [name, field] of Object.entries(wanted)) {
      if (typeof field !== "function" && !hasField(rows, field)) refuse(name);
    }
    return pluckColumns(rows, wanted);
  }
  if (!isRecord(points))
    invalidData(`Pass an object of named columns or an array of rows, not ${show(points)}.`);
  for (const name of names) {
    if (points[name] === undefined) refuse(name);
  }
  return Object.fromEntries(names.map((name) => [name, points[name] as Column]));
}

/** Locations as the engine takes them: a column a predictor, in the model's order. */
export function readPoints(
  points: Points,
  predictors: readonly Predictor[],
  fields?: Fields,
): Float64Array[] {
  const names = predictors.map(({ name }) => name);
  const given = pointColumns(points, names, fields);
  const columns = predictors.map((predictor) => readPredictor(predictor, given[predictor.name]));
  columns.forEach((values, j) => {
    checkSameLength(columnLabel(names[j]), values.length, show(names[0]), columns[0].length);
  });
  return columns;
}
