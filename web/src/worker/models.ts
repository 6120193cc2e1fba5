import type { Column } from "../input/columns.js";
import type { Coreset, CoresetOptions } from "../multivariate/coreset.js";
import { type Columns, type Points, pointColumns, type RowFields, toCall } from "../multivariate/design.js";
import type * as local from "../multivariate/index.js";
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

function model<Options, Model>(name: keyof typeof local): ModelCall<Options, Model> {
  return remoteObject(modelThread, { owner: "model", create: name, prepare: prepareFit });
}

export const regress = /* @__PURE__ */ model<local.RegressOptions, local.Regression>("regress");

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
