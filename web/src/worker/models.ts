import type { Column } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import type { Coreset, CoresetOptions } from "../multivariate/coreset.js";
import type { ModelOptions } from "../multivariate/cross-validate.js";
import { type Columns, type Points, pointColumns, type RowOptions, toCall } from "../multivariate/design.js";
import type * as local from "../multivariate/index.js";
import { withPartsInX } from "../multivariate/parts.js";
import type { Control } from "./control.js";
import { launch } from "./launch.js";
import { type Creation, type Remote, remoteFunction, remoteObject } from "./remote.js";
import { Thread } from "./thread.js";

/** The function that fits the named model, called on columns or on rows. */
export interface ModelCall<Name extends local.ModelName, Model> {
  (X: Columns, y: Column, options?: ModelOptions[Name]["columns"] & Control): Promise<Remote<Model>>;
  <Row = AnyRow>(rows: Data<Row>, options: ModelOptions<Row>[Name]["rows"] & Control): Promise<Remote<Model>>;
}

const modelThread = /* @__PURE__ */ new Thread(() =>
  launch(() => import("./threads/multivariate.js?script")),
);

function prepareFit(...given: unknown[]): Creation {
  const [first, second, third] = withPartsInX(given);
  const { X, y, options, fields } = toCall(first, second, third);
  const names = Object.keys(X);
  const inAll = (points: Points, ...rest: unknown[]): unknown[] => [
    pointColumns(points, names, fields),
    ...rest,
  ];
  // Landmarks and the smooth part need only the predictors that are not linear.
  const others = names.filter((name) => ![options?.linear].flat().includes(name));
  const inOthers = (points: Points): Columns => pointColumns(points, others, fields);
  const landmarks = typeof options?.landmarks === "object" && inOthers(options.landmarks as Points);
  return {
    args: [X, y, landmarks ? { ...options, landmarks } : options],
    methods: {
      predict: inAll,
      partialDependence: inAll,
      gradient: inAll,
      interval: inAll,
      transform: inAll,
      variance: inAll,
      smooth: (points: Points) => [inOthers(points)],
    },
  };
}

function model<Name extends local.ModelName>(name: Name): ModelCall<Name, ReturnType<(typeof local)[Name]>> {
  return remoteObject(modelThread, { owner: "model", create: name, prepare: prepareFit });
}

export const regress = /* @__PURE__ */ model("regress");
export const learnMetric = /* @__PURE__ */ model("learnMetric");
export const additive = /* @__PURE__ */ model("additive");
export const kernelRidge = /* @__PURE__ */ model("kernelRidge");
export const partiallyLinear = /* @__PURE__ */ model("partiallyLinear");

export const crossValidate = /* @__PURE__ */ remoteFunction<{
  <Name extends local.ModelName>(
    model: Name,
    X: Columns,
    y: Column,
    options?: ModelOptions[Name]["columns"] & local.CrossValidationOptions & Control,
  ): Promise<local.CrossValidation>;
  <Name extends local.ModelName, Row = AnyRow>(
    model: Name,
    rows: Data<Row>,
    options: ModelOptions<Row>[Name]["rows"] & local.CrossValidationOptions & Control,
  ): Promise<local.CrossValidation>;
}>(modelThread, "crossValidate", (name, ...given) => [name, ...prepareFit(...given).args]);

export const coreset = /* @__PURE__ */ remoteFunction<{
  (X: Columns, y: Column, options?: CoresetOptions & Control): Promise<Coreset>;
  <Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, CoresetOptions> & Control): Promise<Coreset>;
}>(modelThread, "coreset", (...given) => prepareFit(...given).args);

export const mergeCoresets = /* @__PURE__ */ remoteFunction<
  (sets: readonly Coreset[], control?: Control) => Promise<Coreset>
>(modelThread, "mergeCoresets");
