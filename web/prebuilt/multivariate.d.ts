// Generated from cpp/ by `npm run build:engine`. Do not edit.
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU8: any;
}
interface WasmModule {
}

export interface ClassHandle {
  isAliasOf(other: ClassHandle): boolean;
  delete(): void;
  deleteLater(): this;
  isDeleted(): boolean;
  // @ts-ignore - If targeting lower than ESNext, this symbol might not exist.
  [Symbol.dispose](): void;
  clone(): this;
}
export interface FittedModel extends ClassHandle {
  warnings(): string[];
  predict(_0: Float64Array[]): Float64Array;
  partialDependence(_0: Float64Array[], _1: { columns: number[]; points: number; maxRows: number }): { x: Float64Array; y: Float64Array }[];
  size(): number;
  linearShare(): number;
}

export interface LearnedMetric extends FittedModel {
  summary(): { form: string; matrix: Float64Array[]; hasPlane: boolean; warps: ({ center: number; width: number } | undefined)[] };
  transform(_0: Float64Array[]): Float64Array[];
}

export interface KernelRidge extends FittedModel {
  summary(): { gammas: Float64Array; warps: ({ center: number; width: number } | undefined)[]; alpha: number; landmarks?: number; intercept: number; coefficients: Float64Array; standardErrors: Float64Array; sigma: number };
  variance(_0: Float64Array[]): Float64Array;
}

export interface PartiallyLinear extends FittedModel {
  summary(): { bandwidths: Float64Array; sigma: number };
  effects(): { coefficients: { column: number; level?: number; estimate: number; se: number; robustSe: number }[]; levels: { column: number; level: number; effect: number; se: number; n: number }[] };
  smooth(_0: Float64Array[]): Float64Array;
}

export interface Additive extends FittedModel {
  summary(): { terms: { x: Float64Array; y: Float64Array; lower: Float64Array; upper: Float64Array; se: Float64Array; bandwidth: number; bandwidths?: Float64Array; warnings: string[] }[]; dfs: Float64Array; intercept: number; sigma: number; converged: boolean; cycles: number };
  effects(): { coefficients: { column: number; level?: number; estimate: number; se: number; robustSe: number }[]; levels: { column: number; level: number; effect: number; se: number; n: number }[] };
  interval(_0: Float64Array[], _1: number, _2: boolean): Float64Array[];
}

export interface Regression extends FittedModel {
  summary(): { bandwidths: Float64Array; score?: number };
  gradient(_0: Float64Array[]): Float64Array[];
  grid(_0: { axes: { column: number; points: number; extent?: Float64Array }[]; held: (number | undefined)[]; blank: boolean }): { x: Float64Array; y: Float64Array; values: Float64Array; held: Float64Array };
  interval(_0: Float64Array[], _1: number, _2: boolean, _3: boolean): Float64Array[];
}

export type CrossValidation = {
  rmse: number,
  r2: number
};

interface EmbindModule {
  coreset(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { types: string[]; bandwidths: (number | undefined)[]; cellWidth: number; extremes: number[] }): { x: Float64Array[]; y: Float64Array; weights: Float64Array; bandwidths: (number | undefined)[]; min: number; max: number; bound: number; n: number };
  FittedModel: {};
  LearnedMetric: {
    fit(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { form: string; rank?: number; fallback: boolean }): LearnedMetric;
    crossValidate(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { form: string; rank?: number; fallback: boolean }, _2: number): CrossValidation;
  };
  KernelRidge: {
    fit(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { kernel: string; nu: number; degree: number; coef0: number; gammas: (number | undefined)[]; alpha?: number; center: boolean; scale: boolean; linear: number[]; landmarkCount?: number; landmarks?: Float64Array[]; fallback: boolean }): KernelRidge;
    crossValidate(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { kernel: string; nu: number; degree: number; coef0: number; gammas: (number | undefined)[]; alpha?: number; center: boolean; scale: boolean; linear: number[]; landmarkCount?: number; landmarks?: Float64Array[]; fallback: boolean }, _2: number): CrossValidation;
  };
  PartiallyLinear: {
    fit(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { linear: number[]; smooth: number[]; smoothing: object; linearSmoothing: object[]; factors: number[]; times: number[] }): PartiallyLinear;
    crossValidate(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { linear: number[]; smooth: number[]; smoothing: object; linearSmoothing: object[]; factors: number[]; times: number[] }, _2: number): CrossValidation;
  };
  Additive: {
    fit(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { adjust: (number | undefined)[]; level: number; points: number; cycles: number; linear: number[]; factors: number[]; times: number[]; family: string; fallback: boolean }): Additive;
    crossValidate(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { adjust: (number | undefined)[]; level: number; points: number; cycles: number; linear: number[]; factors: number[]; times: number[]; family: string; fallback: boolean }, _2: number): CrossValidation;
  };
  Regression: {
    fit(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { degree: number; kernel: string; spherical: boolean; types: string[]; bandwidths: (number | undefined)[]; matrix?: number[]; rule: string; span?: number; adjust: number; frequency: boolean; family: string; algorithm: string; bins: (number | undefined)[]; fallback: boolean; mayPool: boolean }): Regression;
    crossValidate(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array; cluster?: Float64Array }, _1: { degree: number; kernel: string; spherical: boolean; types: string[]; bandwidths: (number | undefined)[]; matrix?: number[]; rule: string; span?: number; adjust: number; frequency: boolean; family: string; algorithm: string; bins: (number | undefined)[]; fallback: boolean; mayPool: boolean }, _2: number): CrossValidation;
  };
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
