// Generated from cpp/ by `npm run build:engine`. Do not edit.
// Generated from cpp/ by `npm run build:engine`. Do not edit.
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU8: any;
}
interface WasmModule {
}

type EmbindString = ArrayBuffer|Uint8Array|Uint8ClampedArray|Int8Array|string;
export interface ClassHandle {
  isAliasOf(other: ClassHandle): boolean;
  delete(): void;
  deleteLater(): this;
  isDeleted(): boolean;
  // @ts-ignore - If targeting lower than ESNext, this symbol might not exist.
  [Symbol.dispose](): void;
  clone(): this;
}
export interface Smoother extends ClassHandle {
  smooth(_0: CurveRequest): CurveData;
  influence(_0: number, _1: CurveRequest): Float64Array;
  selectBandwidth(_0: CurveRequest): CurveData;
  diagnose(_0: CurveRequest): Diagnostics;
}

export interface Summary extends ClassHandle {
  cells(): Float64Array;
  means(): Float64Array;
  addRows(_0: SampleData): number;
  addCells(_0: Float64Array): number;
  size(): number;
  smooth(_0: CurveRequest): CurveData;
}

export type SampleData = {
  x: Float64Array,
  y: Float64Array,
  weights: Float64Array | undefined,
  frequency: boolean
};

export type CurveData = {
  x: Float64Array,
  y: Float64Array,
  lower: Float64Array | undefined,
  upper: Float64Array | undefined,
  se: Float64Array | undefined,
  bandwidths: Float64Array | undefined,
  bandwidth: number,
  n: number,
  dropped: number,
  warnings: string[]
};

export type Diagnostics = {
  bandwidth: number,
  df: number,
  sigma: number,
  r2: number,
  cv: number,
  gcv: number,
  aicc: number,
  autocorrelation: number
};

export type CurveRequest = {
  estimator: EmbindString,
  kernel: EmbindString,
  kernelCallback: ((u: Float64Array) => void) | undefined,
  degree: number,
  derivative: number,
  xUnit: number,
  selector: EmbindString,
  bandwidth: number,
  span: number,
  neighbors: number,
  adjust: number,
  robust: number,
  family: EmbindString,
  correlation: boolean,
  correctBoundary: boolean,
  delta: number,
  algorithm: EmbindString,
  bins: number,
  level: number,
  intervalKind: EmbindString,
  bootstrap: boolean,
  correctBias: boolean,
  seed: number,
  points: number,
  at: Float64Array | undefined,
  atData: boolean
};

interface EmbindModule {
  Smoother: {};
  Summary: {};
  prepare(_0: SampleData): Smoother;
  createSummary(_0: number, _1: boolean): Summary;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
