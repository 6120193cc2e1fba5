import { type Column, isIterable } from "../input/columns.js";
import type { Coreset, CoresetOptions } from "../multivariate/coreset.js";
import {
  type Columns,
  type Points,
  pointColumns,
  type RowFields,
  toCall,
  toFields,
} from "../multivariate/design.js";
import type * as local from "../multivariate/index.js";
import { withPartsInX } from "../multivariate/parts.js";
import type { Control } from "./control.js";
import { launch } from "./launch.js";
import { type Creation, type Remote, remoteFunction, remoteObject } from "./remote.js";
import { Thread } from "./thread.js";

/** A function that fits a model, called on columns or on rows. */
export interface ModelCall<Options, Model> {
  (X: Columns, y: Column, options?: Options & Control): Promise<Remote<Model>>;
  <Row>(
    rows: Iterable<Row>,
    options: RowFields<Row> & Omit<Options, "weights"> & Control,
  ): Promise<Remote<Model>>;
}

const modelThread = /* @__PURE__ */ new Thread(() =>
  launch(() => import("./threads/multivariate.js?script")),
);

function prepareFit(first: unknown, second: unknown, third: unknown): Creation {
  const { X, y, options, fields } = toCall(first, second, third);
  const names = Object.keys(X);
  const atPoints = (points: Points, ...rest: unknown[]): unknown[] => [
    pointColumns(points, names, fields),
    ...rest,
  ];
  return {
    args: [X, y, options],
    methods: {
      predict: atPoints,
      gradient: atPoints,
      interval: atPoints,
      transform: atPoints,
      variance: atPoints,
    },
  };
}

/** For models that set some predictors apart as linear. Landmarks and the smooth part need only the others. */
function prepareSplitFit(...given: unknown[]): Creation {
  const [first, second, third] = withPartsInX(given);
  const { args, methods } = prepareFit(first, second, third);
  const [X, y, options] = args as [Columns, Column, local.RidgeOptions | undefined];
  const others = Object.keys(X).filter((name) => ![options?.linear].flat().includes(name));
  const fields = isIterable(first) ? toFields((second as RowFields<unknown>).x) : undefined;
  const inOthers = (points: Points): Columns => pointColumns(points, others, fields);
  const landmarks = typeof options?.landmarks === "object" && { landmarks: inOthers(options.landmarks) };
  return {
    args: [X, y, landmarks ? { ...options, ...landmarks } : options],
    methods: { ...methods, smooth: (points: Points) => [inOthers(points)] },
  };
}

function splitModel<Signature>(name: keyof typeof local): Signature {
  return remoteObject(modelThread, { owner: "model", create: name, prepare: prepareSplitFit });
}

function model<Options, Model>(name: keyof typeof local): ModelCall<Options, Model> {
  return remoteObject(modelThread, { owner: "model", create: name, prepare: prepareFit });
}

export const regress = /* @__PURE__ */ model<local.RegressOptions, local.Regression>("regress");
export const learnMetric = /* @__PURE__ */ model<local.MetricOptions, local.LearnedMetric>("learnMetric");
export const additive = /* @__PURE__ */ model<local.AdditiveOptions, local.Additive>("additive");

export const kernelRidge = /* @__PURE__ */ splitModel<{
  (X: Columns, y: Column, options?: local.RidgeOptions & Control): Promise<Remote<local.KernelRidge>>;
  <Row>(
    rows: Iterable<Row>,
    options: local.RidgeRowOptions<Row> & Control,
  ): Promise<Remote<local.KernelRidge>>;
}>("kernelRidge");

export const partiallyLinear = /* @__PURE__ */ splitModel<{
  (
    X: Columns,
    y: Column,
    options: local.PartiallyLinearOptions & Control,
  ): Promise<Remote<local.PartiallyLinear>>;
  <Row>(
    rows: Iterable<Row>,
    options: local.PartiallyLinearRowOptions<Row> & Control,
  ): Promise<Remote<local.PartiallyLinear>>;
}>("partiallyLinear");

export const coreset = /* @__PURE__ */ remoteFunction<{
  (X: Columns, y: Column, options?: CoresetOptions & Control): Promise<Coreset>;
  <Row>(
    rows: Iterable<Row>,
    options: RowFields<Row> & Omit<CoresetOptions, "weights"> & Control,
  ): Promise<Coreset>;
}>(modelThread, "coreset", (first, second, third) => prepareFit(first, second, third).args);

export const mergeCoresets = /* @__PURE__ */ remoteFunction<
  (sets: readonly Coreset[], control?: Control) => Promise<Coreset>
>(modelThread, "mergeCoresets");
