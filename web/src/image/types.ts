/** Pixels row by row, on the scale of 0 to 255, or as floats from 0 to 1. An `ImageData` is one. */
export interface Picture<Data extends ArrayLike<number> = ArrayLike<number>> {
  readonly data: Data;
  readonly width: number;
  readonly height: number;
  /** 1 (grey), 2 (grey, alpha), 3 (RGB) or 4 (RGBA). By default, what the length of `data` implies. */
  readonly channels?: number;
}

/** Bytes and `Float32Array`s come back as they came; anything else as a `Float64Array`. */
export type ResultData<Data> = Data extends Uint8ClampedArray
  ? Uint8ClampedArray<ArrayBuffer>
  : Data extends Uint8Array
    ? Uint8Array<ArrayBuffer>
    : Data extends Float32Array
      ? Float32Array<ArrayBuffer>
      : ArrayLike<number> extends Data
        ? AnyResultData
        : Float64Array<ArrayBuffer>;

type AnyResultData =
  | Uint8ClampedArray<ArrayBuffer>
  | Uint8Array<ArrayBuffer>
  | Float32Array<ArrayBuffer>
  | Float64Array<ArrayBuffer>;

/** To draw one: `new ImageData(result.data, result.width)`. */
export interface ResultPicture<Data = ArrayLike<number>> {
  data: ResultData<Data>;
  width: number;
  height: number;
  channels: number;
}

export interface DenoisedPicture<Data = ArrayLike<number>> extends ResultPicture<Data> {
  /** The noise's standard deviation on the scale of the samples, as given or as estimated. */
  sigma: number;
  /** The passes that were made: none where there was no noise to remove. */
  iterations: number;
}

export interface DenoiseOptions {
  /**
   * The standard deviation of white noise in each channel, on the scale of the samples. By default the noise is
   * estimated at several scales, which suits photographs better.
   */
  sigma?: number;
  /** `"steering"` by default, whose kernels follow the edges. The other two have round Gaussian kernels. */
  method?: "steering" | "classic" | "bilateral";
  /** Of the local polynomial, 0 to 2. By default 1 for steering, 2 for classic and 0 for bilateral. */
  degree?: number;
  /** Passes at full size, 1 to 20. By default 3 for steering, and otherwise 1. */
  iterations?: number;
  /** For classic and bilateral: the Gaussian's standard deviation, 0.25 to 8 pixels. By default from `sigma`. */
  bandwidth?: number;
}

export interface SteeringKernelOptions {
  /** The noise level that the kernels are sized for, as in `denoise`. 25 grey levels by default. */
  sigma?: number;
  /** The pass of `denoise` that the image guides: 1 for the noisy image itself. 2 by default. */
  pass?: number;
  /** The pixels between two kernels, at least 4. 16 by default. */
  spacing?: number;
}

/** One ellipse an entry, in pixels. */
export interface SteeringKernels {
  x: Float64Array;
  y: Float64Array;
  /** The kernel's standard deviation along the edge, at most the window's radius. */
  major: Float64Array;
  /** The same across the edge. */
  minor: Float64Array;
  /** Of the major axis, in radians, as a canvas's `ellipse` takes it. */
  angle: Float64Array;
}
