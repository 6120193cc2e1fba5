// Generated from cpp/ by `npm run build:engine`. Do not edit.
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU8: any;
}
interface WasmModule {
}

export type EllipseColumns = {
  x: Float64Array,
  y: Float64Array,
  major: Float64Array,
  minor: Float64Array,
  angle: Float64Array
};

export type Rect = {
  left: number,
  top: number,
  right: number,
  bottom: number
};

export type Tile = {
  samples: Uint8Array | Uint8ClampedArray | Float32Array,
  area: Rect,
  channels: number
};

export type DenoiseRequest = {
  method: 'steering' | 'classic' | 'bilateral',
  sigma: number | undefined,
  degree: number | undefined,
  iterations: number | undefined,
  bandwidth: number | undefined
};

export type Content = {
  colours: number,
  translucent: boolean,
  min: number,
  max: number,
  levelsPerUnit: number
};

export type InpaintPlan = {
  content: Content,
  halo: number
};

export type InpaintStart = {
  plan: InpaintPlan,
  filled: Uint8Array | Uint8ClampedArray | Float32Array
};

export type UpscalePlan = {
  content: Content,
  from: Rect,
  to: Rect,
  halo: number
};

export type Noise = {
  brightness: number,
  colour: number
};

export type NoiseByScale = [ Noise, Noise, Noise ];

export type DenoisePlan = {
  content: Content,
  sigma: number,
  noise: NoiseByScale,
  method: 'steering' | 'classic' | 'bilateral',
  degree: number,
  iterations: number,
  bandwidth: number | undefined,
  halo: number
};

interface EmbindModule {
  startInpainting(_0: Tile, _1: Tile): InpaintStart;
  inpaintTile(_0: Tile, _1: Tile, _2: InpaintPlan, _3: Rect): Uint8Array | Uint8ClampedArray | Float32Array;
  startUpscaling(_0: Tile, _1: number, _2: number): UpscalePlan;
  upscaleTile(_0: Tile, _1: UpscalePlan, _2: Rect): Uint8Array | Uint8ClampedArray | Float32Array;
  startDenoising(_0: Tile, _1: DenoiseRequest): DenoisePlan;
  denoiseTile(_0: Tile, _1: DenoisePlan, _2: Rect): Uint8Array | Uint8ClampedArray | Float32Array;
  ellipses(_0: Tile, _1: number, _2: number, _3: number): EllipseColumns;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
