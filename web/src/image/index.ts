import { checkOptions, integer } from "../input/options.js";
import { imageEngine } from "../wasm/image.js";
import {
  type Job,
  between,
  denoiseJob,
  finishedResult,
  inpaintJob,
  tileTask,
  tilesOf,
  upscaleJob,
} from "./job.js";
import { readPicture } from "./pictures.js";
import { renderTile, startImage } from "./steps.js";
import { paste } from "./tiles.js";
import type {
  DenoiseOptions,
  DenoisedPicture,
  Picture,
  ResultPicture,
  SteeringKernelOptions,
  SteeringKernels,
} from "./types.js";

export { type ErrorCode, KernregError } from "../errors.js";
export type * from "./types.js";

function run(job: Job): unknown {
  const start = startImage(job.image, job.request);
  for (const wanted of tilesOf(job, start, 1))
    paste(renderTile(tileTask(job, start, wanted)), wanted, job.result);
  return finishedResult(job, start);
}

/**
 * Removes noise and keeps edges. With no options it finds the noise level itself. Alpha is kept.
 *
 * @example
 * const { data, width } = denoise(context.getImageData(0, 0, 800, 600));
 * context.putImageData(new ImageData(data, width), 0, 0);
 */
export function denoise<Data extends ArrayLike<number>>(
  image: Picture<Data>,
  options?: DenoiseOptions,
): DenoisedPicture<Data> {
  return run(denoiseJob(image, options)) as DenoisedPicture<Data>;
}

/** Rebuilds the pixels where `known`, which holds one value a pixel, is 0 or false. The others are kept. */
export function inpaint<Data extends ArrayLike<number>>(
  image: Picture<Data>,
  known: ArrayLike<number | boolean>,
): ResultPicture<Data> {
  return run(inpaintJob(image, known)) as ResultPicture<Data>;
}

/** Enlarges an image by a factor from 1 to 8, which need not be whole. */
export function upscale<Data extends ArrayLike<number>>(
  image: Picture<Data>,
  factor: number,
): ResultPicture<Data> {
  return run(upscaleJob(image, factor)) as ResultPicture<Data>;
}

/** The kernels that an image gives the next pass of `denoise`, on a grid, as ellipses to draw. */
export function steeringKernels(image: Picture, options?: SteeringKernelOptions): SteeringKernels {
  const rules = { sigma: between(0, 255), pass: integer(1, 20), spacing: integer(4, 65_535) };
  const { sigma = 25, pass = 2, spacing = 16 } = checkOptions(options, rules);
  const guide = readPicture(image);
  return imageEngine.call((engine) => engine.ellipses(guide, sigma, pass - 1, spacing));
}
