// `smooth` and `smoothGroups`, on either of the engines that have them.
import type { MainModule } from "../../prebuilt/lite.js";
import { inGroup, KernregError } from "../errors.js";
import { checkSameLength } from "../input/columns.js";
import { type Data, openRows } from "../input/data.js";
import { numberGroups } from "../input/labels.js";
import { checkOptions } from "../input/options.js";
import { type Field, pluck } from "../input/rows.js";
import type { Gateway } from "../wasm/gateway.js";
import { field, type Input, readInput, rowRules } from "./input.js";
import { toCurve, toRequest } from "./request.js";
import { smoothRules } from "./rules.js";
import type { Curve, CurveOptions, GroupOptions } from "./types.js";

type Engine = Gateway<MainModule>;

export function fitCurve(engine: Engine, { data, options, temporal, labels }: Input<CurveOptions>): Curve {
  const request = toRequest(options, temporal);
  return toCurve(
    engine.call((module) => module.smooth(data, request)),
    temporal,
    labels,
  );
}

export function fitGroups<Row, Key>(
  engine: Engine,
  rows: Data<Row>,
  given: GroupOptions<Row, Key>,
): Map<Key, Curve> {
  const { by, ...rest } = checkOptions(given, { ...rowRules(smoothRules), by: field });
  const list = openRows(rows);
  const { groups, groupOf } = numberGroups(pluck("by", list, by as Field<unknown, unknown>));
  try {
    const { data, options, temporal, labels } = readInput<CurveOptions>([list, rest], smoothRules);
    checkSameLength("by", groupOf.length, "x", data.x.length);
    const request = toRequest(options, temporal);
    const results = engine.call((module) => module.smoothGroups(data, groupOf, request));
    const none = (): Float64Array => new Float64Array(0);
    const curves = results.map((result) => {
      const lacksBand = options.interval !== undefined && !result.lower;
      return toCurve(
        lacksBand ? { ...result, lower: none(), upper: none(), se: none() } : result,
        temporal,
        labels,
      );
    });
    return new Map(curves.map((curve, group) => [groups[group] as Key, curve]));
  } catch (error) {
    if (!(error instanceof KernregError)) throw error;
    // The engine gives a group's number, and a value that could not be read gives its row.
    const number = error.row === undefined ? (error.group as number | undefined) : groupOf[error.row];
    throw number === undefined ? error : inGroup(error, groups[number]);
  }
}
