import { readFileSync } from "node:fs";
import { createRandom } from "./random.js";

/** An image whose samples are `sampleAt(x, y, channel)`. */
export function draw(width, height, sampleAt, { channels = 1, Data = Float32Array } = {}) {
  const data = new Data(width * height * channels).map((_, index) => {
    const pixel = Math.floor(index / channels);
    return sampleAt(pixel % width, Math.floor(pixel / width), index % channels);
  });
  return { data, width, height, channels };
}

export function sampleOf({ data, width, channels }, x, y, channel = 0) {
  return data[(y * width + x) * channels + channel];
}

/** One of the images of 160 × 160 bytes in tests/fixtures/image. */
export function fixture(name) {
  const data = new Uint8ClampedArray(readFileSync(new URL(`../../fixtures/image/${name}`, import.meta.url)));
  return { data, width: 160, height: 160, channels: data.length / 160 ** 2 };
}

/** A photograph of 160 × 160 pixels, in grey (1 channel), RGB (3) or opaque RGBA (4). */
export function cat(channels = 1) {
  const rgb = fixture("cat.rgb");
  const sampleAt = (x, y, channel) =>
    channel === 3 ? 255 : sampleOf(rgb, x, y, channels === 1 ? 1 : channel);
  return draw(160, 160, sampleAt, { channels, Data: Uint8ClampedArray });
}

/** Repeats an image, mirrored so that it has no seams, to any size. */
export function repeated(image, width, height) {
  const mirror = (i, size) => Math.min(i % (2 * size), 2 * size - 1 - (i % (2 * size)));
  const sampleAt = (x, y, channel) =>
    sampleOf(image, mirror(x, image.width), mirror(y, image.height), channel);
  return draw(width, height, sampleAt, { channels: image.channels, Data: image.data.constructor });
}

/** Adds Gaussian noise to the colours. A Uint8ClampedArray clips and rounds it; floats do neither. */
export function withNoise(image, sigma, seed = 1) {
  const random = createRandom(seed);
  const { channels } = image;
  const isAlpha = (index) => channels % 2 === 0 && index % channels === channels - 1;
  return {
    ...image,
    data: image.data.map((value, i) => (isAlpha(i) ? value : value + sigma * random.normal())),
  };
}

/** Gaussian noise of deviation `sigma` under a Gaussian blur of `blur` pixels, as a function of x and y. */
export function blurredNoise({ width, height }, { sigma, blur, seed = 1 }) {
  const radius = Math.ceil(3 * blur);
  const taps = Array.from({ length: 2 * radius + 1 }, (_, k) => Math.exp(-(((k - radius) / blur) ** 2) / 2));
  const norm = Math.hypot(...taps);
  const filter = (at) => taps.reduce((sum, tap, k) => sum + (tap / norm) * at(k), 0);
  const random = createRandom(seed);
  const white = draw(width + 2 * radius, height + 2 * radius, () => sigma * random.normal());
  const across = draw(width, white.height, (x, y) => filter((k) => sampleOf(white, x + k, y)));
  return (x, y) => filter((k) => sampleOf(across, x, y + k));
}

/** Adds blurred noise to each channel of a grey or RGB image. */
export function withBlurredNoise(image, { sigma, blur }) {
  const { width, height, channels, data } = image;
  const noise = Array.from({ length: channels }, (_, seed) => blurredNoise(image, { sigma, blur, seed }));
  const sampleAt = (x, y, channel) => sampleOf(image, x, y, channel) + noise[channel](x, y);
  return draw(width, height, sampleAt, { channels, Data: data.constructor });
}

/** The least error that `denoiseWith(sigma)` reaches, with sigma in steps of a fifth from half of `typical`. */
export function errorOfBestSigma(denoiseWith, clean, typical) {
  let least = Infinity;
  for (let sigma = typical / 2; sigma < 255; sigma *= 1.2) {
    const error = rmse(denoiseWith(sigma), clean);
    if (error > least) break;
    least = error;
  }
  return least;
}

/** Keeps a share of the pixels, and zeroes the rest: `{ image, known }`. */
export function withMissing(image, keptShare, seed = 1) {
  const random = createRandom(seed);
  const known = new Uint8Array(image.width * image.height).map(() => random.uniform() < keptShare);
  const data = image.data.map((value, index) => value * known[Math.floor(index / image.channels)]);
  return { image: { ...image, data }, known };
}

/** The mean of each square of `factor` pixels a side. */
export function reduced(image, factor) {
  const meanAt = (x, y, channel) => {
    let sum = 0;
    for (let k = 0; k < factor * factor; k++) {
      sum += sampleOf(image, x * factor + (k % factor), y * factor + Math.floor(k / factor), channel);
    }
    return sum / (factor * factor);
  };
  const side = (length) => Math.floor(length / factor);
  return draw(side(image.width), side(image.height), meanAt, { channels: image.channels });
}

export function rmse(image, truth) {
  if (image.data.length !== truth.data.length) return Infinity;
  const squares = truth.data.reduce((sum, value, index) => sum + (image.data[index] - value) ** 2, 0);
  return Math.sqrt(squares / truth.data.length);
}
