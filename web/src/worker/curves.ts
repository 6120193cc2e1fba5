import { inGroup, KernregError } from "../errors.js";
import type * as local from "../index.js";
import { checkSameLength, type Column } from "../input/columns.js";
import { type AnyRow, type Data, openRows } from "../input/data.js";
import { numberGroups } from "../input/labels.js";
import { checkOption, record } from "../input/options.js";
import { type Field, pluck } from "../input/rows.js";
import { sidesOf, withGroupName } from "../smooth/compared-groups.js";
import type { Curve, RowOptions } from "../smooth/types.js";
import type { Control } from "./control.js";
import { coreThread } from "./core-thread.js";
import { type Remote, remoteFunction, remoteObject } from "./remote.js";
import { prepareSample, prepareSeries } from "./series.js";

/** A function of one predictor, called on columns or on rows. */
export interface SeriesCall<Options, Result> {
  (x: Column, y: Column, options?: Options & Control): Promise<Result>;
  <Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, Options> & Control): Promise<Result>;
}

function series<Options, Result = Curve>(name: keyof typeof local): SeriesCall<Options, Result> {
  return remoteFunction(coreThread, name, prepareSeries);
}

export const smooth = /* @__PURE__ */ series<local.SmoothOptions>("smooth");
export const lowess = /* @__PURE__ */ series<local.LowessOptions>("lowess");
export const loess = /* @__PURE__ */ series<local.LoessOptions>("loess");
export const spline = /* @__PURE__ */ series<local.SplineOptions, local.SplineCurve>("spline");
export const decompose = /* @__PURE__ */ series<local.DecomposeOptions, local.Decomposition>("decompose");
export const quantiles = /* @__PURE__ */ series<local.QuantileOptions, Map<number, local.QuantileCurve>>(
  "quantiles",
);
export const selectBandwidth = /* @__PURE__ */ series<local.SelectBandwidthOptions, local.BandwidthSelection>(
  "selectBandwidth",
);
export const asymptotics = /* @__PURE__ */ remoteFunction<
  (options: local.AsymptoticOptions & Control) => Promise<local.Asymptotics>
>(coreThread, "asymptotics");

export const density = /* @__PURE__ */ remoteFunction<{
  (x: Column, options?: local.DensityOptions & Control): Promise<Curve>;
  <Row = AnyRow>(
    rows: Data<Row>,
    options: Omit<RowOptions<Row, local.DensityOptions>, "y"> & Control,
  ): Promise<Curve>;
}>(coreThread, "density", prepareSample);

export type Smoother = Remote<local.Smoother>;
export const Smoother = {
  create: /* @__PURE__ */ remoteObject<SeriesCall<local.SmootherOptions, Smoother>>(coreThread, {
    owner: "Smoother",
    create: "createSmoother",
    prepare: (...args: Parameters<typeof prepareSeries>) => ({ args: prepareSeries(...args) }),
  }),
};

export async function smoothGroups<Row = AnyRow, Key = unknown>(
  rows: Data<Row>,
  options: local.GroupOptions<Row, Key> & Control,
): Promise<Map<Key, Curve>> {
  checkOption("options", options, record);
  const { by, ...rest } = options;
  const list = openRows(rows);
  const { groups, groupOf } = numberGroups(pluck("by", list, by as Field<unknown, unknown>));
  // A copy of a key that is an object would lose its class and its identity, so a label crosses in its place.
  const objects = new Map<unknown, Key>();
  const keys = groups.map((key) => {
    if (Object(key) !== key || key instanceof Date) return key;
    const label = `[object ${objects.size + 1}]`;
    objects.set(label, key as Key);
    return label;
  });
  const call = remoteFunction<(...args: unknown[]) => Promise<Map<Key, Curve>>>(coreThread, "smoothGroups");
  const original = (key: unknown): Key => objects.get(key) ?? (key as Key);
  try {
    const series = prepareSeries(list, rest);
    checkSameLength("by", groupOf.length, "x", (series[0] as Float64Array).length);
    const curves = await call(keys, groupOf, ...series);
    return new Map([...curves].map(([key, curve]) => [original(key), curve]));
  } catch (error) {
    if (!(error instanceof KernregError)) throw error;
    if ("group" in error) throw Object.assign(error, { group: original(error.group) });
    // A value that could not be read never left this thread.
    const { row } = error as KernregError;
    throw row === undefined ? error : inGroup(error, groups[groupOf[row]]);
  }
}

export async function difference<Row = AnyRow, Key = unknown>(
  rows: Data<Row>,
  options: local.DifferenceOptions<Row, Key> & Control,
): Promise<local.Difference> {
  checkOption("options", options, record);
  const { by, groups, ...rest } = options;
  const list = openRows(rows);
  const sides = sidesOf(list, by, groups);
  const call = remoteFunction<(...args: unknown[]) => Promise<local.Difference>>(coreThread, "difference");
  try {
    return await call(sides, ...prepareSeries(list, rest));
  } catch (error) {
    throw withGroupName(error, sides, groups);
  }
}
