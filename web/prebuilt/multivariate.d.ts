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
export interface LearnedMetric extends ClassHandle {
  summary(): { form: number; matrix: Float64Array[]; warps: ({ center: number; width: number } | undefined)[]; warnings: string[] };
  predict(_0: Float64Array[]): Float64Array;
  transform(_0: Float64Array[]): Float64Array[];
  size(): number;
}

export interface KernelRidge extends ClassHandle {
  summary(): { gammas: Float64Array; warps: ({ center: number; width: number } | undefined)[]; alpha: number; landmarks: number; intercept: number; coefficients: Float64Array; standardErrors: Float64Array; sigma: number; warnings: string[] };
  predict(_0: Float64Array[]): Float64Array;
  variance(_0: Float64Array[]): Float64Array;
  size(): number;
}

export interface PartiallyLinear extends ClassHandle {
  summary(): { coefficients: Float64Array; standardErrors: Float64Array; robustErrors: Float64Array; bandwidths: Float64Array; sigma: number; warnings: string[] };
  predict(_0: Float64Array[]): Float64Array;
  smooth(_0: Float64Array[]): Float64Array;
  size(): number;
}

export interface Additive extends ClassHandle {
  summary(): { terms: { x: Float64Array; y: Float64Array; lower: Float64Array; upper: Float64Array; se: Float64Array; bandwidth: number; bandwidths?: Float64Array; warnings: string[] }[]; freedoms: Float64Array; intercept: number; sigma: number; converged: boolean; cycles: number; warnings: string[] };
  predict(_0: Float64Array[]): Float64Array;
  size(): number;
}

export interface Regression extends ClassHandle {
  summary(): { bandwidths: Float64Array; warnings: string[]; score?: number };
  grid(_0: { axes: { column: number; points: number; extent?: Float64Array }[]; held: (number | undefined)[]; blank: boolean }): { x: Float64Array; y: Float64Array; values: Float64Array; held: Float64Array };
  predict(_0: Float64Array[]): Float64Array;
  gradient(_0: Float64Array[]): Float64Array[];
  size(): number;
  interval(_0: Float64Array[], _1: number, _2: boolean, _3: boolean): Float64Array[];
}

interface EmbindModule {
  LearnedMetric: {};
  KernelRidge: {};
  PartiallyLinear: {};
  Additive: {};
  Regression: {};
  coreset(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: { types: number[]; bandwidths: (number | undefined)[]; cellWidth: number; extremes: number[] }): { x: Float64Array[]; y: Float64Array; weights: Float64Array; bandwidths: Float64Array; least: number; greatest: number; bound: number; n: number };
  kernelRidge(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: { kernel: number; nu: number; degree: number; coef0: number; gammas: (number | undefined)[]; alpha?: number; center: boolean; scale: boolean; linear: number[]; landmarkCount?: number; landmarks?: Float64Array[] }): KernelRidge;
  partiallyLinear(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: number[], _2: number[], _3: Parameters<EmbindModule['regress']>[1][]): PartiallyLinear;
  additive(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: { adjust: (number | undefined)[]; level: number; points: number; cycles: number }): Additive;
  regress(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: { degree: number; kernel: string; spherical: boolean; types: number[]; bandwidths: (number | undefined)[]; matrix?: number[]; rule: number; span?: number; adjust: number; frequency: boolean; family: number; algorithm: number; bins: (number | undefined)[] }): Regression;
  learnMetric(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: number, _2: number): LearnedMetric;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
