// Generated from cpp/ by `npm run build:engine`. Do not edit.
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU8: any;
}
interface WasmModule {
}

export type SampleData = {
  x: Float64Array,
  y: Float64Array,
  weights: Float64Array | undefined,
  frequency: boolean
};

export type KernelConstants = {
  support: number,
  mu2: number,
  roughness: number,
  efficiency: number
};

export type Asymptotics = {
  bias: number,
  variance: number,
  mse: number,
  optimalBandwidth: number
};

export type CurveRequest = {
  estimator: number,
  kernel: number,
  kernelCallback: ((u: Float64Array) => void) | undefined,
  degree: number,
  derivative: number,
  xUnit: number,
  selector: number,
  bandwidth: number,
  span: number,
  neighbors: number,
  adjust: number,
  robust: number,
  family: number,
  correlation: boolean,
  correctBoundary: boolean,
  delta: number,
  algorithm: number,
  bins: number,
  level: number,
  intervalKind: number,
  bootstrap: boolean,
  correctBias: boolean,
  seed: number,
  points: number,
  at: Float64Array | undefined,
  atData: boolean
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

interface EmbindModule {
  createSmoother(_0: SampleData): number;
  destroySmoother(_0: number): void;
  destroySummary(_0: number): void;
  cellsOf(_0: number): Float64Array;
  meansOf(_0: number): Float64Array;
  kernelConstants(_0: number): KernelConstants;
  evaluateKernel(_0: number, _1: number): number;
  asymptotics(_0: CurveRequest, _1: number, _2: number, _3: number, _4: number, _5: Float64Array, _6: boolean): Asymptotics;
  density(_0: SampleData, _1: CurveRequest): CurveData;
  smooth(_0: SampleData, _1: CurveRequest): CurveData;
  smoothPrepared(_0: number, _1: CurveRequest): CurveData;
  selectBandwidth(_0: number, _1: CurveRequest): CurveData;
  spline(_0: SampleData, _1: CurveRequest, _2: Float64Array): CurveData;
  smoothSummary(_0: number, _1: CurveRequest): CurveData;
  diagnose(_0: number, _1: CurveRequest): Diagnostics;
  influence(_0: number, _1: number, _2: CurveRequest): Float64Array;
  createSummary(_0: number, _1: boolean): number;
  addRows(_0: number, _1: SampleData): number;
  addCells(_0: number, _1: Float64Array): number;
  sizeOf(_0: number): number;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
