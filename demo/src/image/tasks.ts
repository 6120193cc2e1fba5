// The calls to the package. Each task yields its results in order, and the last is the final one.
import type { DenoiseOptions } from "kernreg/image";
import { type Control, denoise, inpaint, upscale } from "kernreg/worker";
import { type Photo, difference } from "./damage.js";

export interface Step {
  photo: Photo;
  caption: string;
  /** For a pass of steering: what guided its kernels. */
  steeredBy?: { guide: Photo; pass: number; sigma: number };
}

/** Above this many pixels, only the last pass is computed. */
const MOST_PIXELS_TO_REPLAY = 2e6;
const STEERED_PASSES = 3;

function errorNote(damaged: Photo, result: Photo, original: Photo): string {
  if (damaged === original) return "";
  const [before, after] = [damaged, result].map((photo) => difference(photo, original).toFixed(1));
  return ` The error goes from ${before} to ${after} grey levels.`;
}

export async function* denoising(
  noisy: Photo,
  original: Photo,
  options: DenoiseOptions,
  control: Control,
): AsyncGenerator<Step> {
  const isSteered = options.method === "steering";
  const replays = isSteered && noisy.width * noisy.height <= MOST_PIXELS_TO_REPLAY;
  let guide = noisy;
  for (let pass = 1; pass <= (replays ? STEERED_PASSES : 1); pass++) {
    const photo = await denoise(noisy, { ...options, ...control, iterations: replays ? pass : undefined });
    const { sigma, iterations } = photo;
    if (iterations === 0) return yield { photo, caption: "No noise was found, so nothing was changed." };
    const noise = `Noise ${options.sigma ? "taken as" : "estimated at"} ${sigma.toFixed(1)}.`;
    const passes = isSteered ? `Pass ${iterations} of ${STEERED_PASSES}. ` : "";
    const steeredBy = { guide: replays ? guide : photo, pass: iterations, sigma: Math.max(sigma, 0.5) };
    yield {
      photo,
      caption: passes + noise + errorNote(noisy, photo, original),
      steeredBy: isSteered ? steeredBy : undefined,
    };
    guide = photo;
  }
}

export async function* inpainting(
  holed: Photo,
  known: Uint8Array,
  original: Photo,
  control: Control,
): AsyncGenerator<Step> {
  const photo = await inpaint(holed, known, control);
  const share = (100 * known.reduce((count, flag) => count + flag, 0)) / known.length;
  const error = difference(photo, original).toFixed(1);
  yield {
    photo,
    caption: `Rebuilt from ${share.toFixed(0)}% of the pixels, with an error of ${error} grey levels.`,
  };
}

export async function* upscaling(original: Photo, factor: number, control: Control): AsyncGenerator<Step> {
  const photo = await upscale(original, factor, control);
  yield {
    photo,
    caption: `Enlarged from ${original.width} × ${original.height} to ${photo.width} × ${photo.height} pixels.`,
  };
}
