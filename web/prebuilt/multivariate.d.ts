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
export interface Regression extends ClassHandle {
  summary(): { bandwidths: Float64Array; warnings: string[]; score?: number };
  grid(_0: { axes: { column: number; points: number; extent?: Float64Array }[]; held: (number | undefined)[]; blank: boolean }): { x: Float64Array; y: Float64Array; values: Float64Array; held: Float64Array };
  predict(_0: Float64Array[]): Float64Array;
  gradient(_0: Float64Array[]): Float64Array[];
  size(): number;
  interval(_0: Float64Array[], _1: number, _2: boolean, _3: boolean): Float64Array[];
}

interface EmbindModule {
  Regression: {};
  coreset(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: { types: number[]; bandwidths: (number | undefined)[]; cellWidth: number; extremes: number[] }): { x: Float64Array[]; y: Float64Array; weights: Float64Array; bandwidths: Float64Array; least: number; greatest: number; bound: number; n: number };
  regress(_0: { names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }, _1: { degree: number; kernel: string; spherical: boolean; types: number[]; bandwidths: (number | undefined)[]; matrix?: number[]; rule: number; span?: number; adjust: number; frequency: boolean; family: number; algorithm: number; bins: (number | undefined)[] }): Regression;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
