// Generated from cpp/ by `npm run build:engine`. Do not edit.
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU8: any;
}
interface WasmModule {
}

type EmbindString = ArrayBuffer|Uint8Array|Uint8ClampedArray|Int8Array|string;
export type KernelConstants = {
  support: number,
  mu2: number,
  roughness: number,
  efficiency: number
};

interface EmbindModule {
  kernelConstants(_0: EmbindString): KernelConstants;
  evaluateKernel(_0: EmbindString, _1: number): number;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
