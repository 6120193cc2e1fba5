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

/** A photograph of 160 × 160 pixels, in grey (1 channel), RGB (3) or opaque RGBA (4). */
export function cat(channels = 1) {
  const data = readFileSync(new URL("../../fixtures/image/cat.rgb", import.meta.url));
  const rgb = { data, width: 160, channels: 3 };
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
