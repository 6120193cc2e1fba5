import type { SampleData } from "../../prebuilt/core.js";
import type { Column } from "../input/columns.js";
import { core } from "../wasm/core.js";
import { readInput } from "./input.js";
import { type Plan, planCurve, toCurve } from "./request.js";
import { smoothRules } from "./rules.js";
import type { Curve, CurveOptions, RowOptions, SmoothOptions } from "./types.js";

export function runPlan(data: SampleData, { request, labels }: Plan): Curve {
  return toCurve(
    core.call((engine) => engine.smooth(data, request)),
    labels,
  );
}

/**
 * A smooth curve through points, from columns or from row objects.
 *
 * @example
 * smooth(x, y, { kernel: "epanechnikov", bandwidth: 2 });
 * smooth(polls, { x: "date", y: "approval", interval: 0.95 });
 */
export function smooth(x: Column, y: Column, options?: SmoothOptions): Curve;
export function smooth<Row>(rows: Iterable<Row>, options: RowOptions<Row, SmoothOptions>): Curve;
export function smooth(...args: unknown[]): Curve {
  const input = readInput<CurveOptions>(args, smoothRules);
  return runPlan(input.data, planCurve(input.options, input));
}
