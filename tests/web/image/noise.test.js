import { denoise } from "kernreg/image";
import { describe, expect, test } from "vitest";
import {
  blurredNoise,
  draw,
  errorOfBestSigma,
  fixture,
  rmse,
  sampleOf,
  withBlurredNoise,
  withNoise,
} from "../support/pictures.js";
import { createRandom } from "../support/random.js";

const portrait = fixture("portrait.rgb");
const part = (image, left, top, side) =>
  draw(side, side, (x, y, channel) => sampleOf(image, left + x, top + y, channel), {
    channels: image.channels,
  });

function errorOverBestSigma(noisy, clean) {
  const best = errorOfBestSigma((sigma) => denoise(noisy, { sigma }), clean, rmse(noisy, clean));
  return rmse(denoise(noisy), clean) / best;
}

describe("noise that spreads over several pixels", () => {
  test.each([70, 85, 95])("in a JPEG of quality %i is removed as well as by the best sigma", (quality) => {
    const noisy = fixture(`portrait-${quality}.rgb`);
    expect(errorOverBestSigma(noisy, portrait)).toBeLessThan(1.05);
  });

  test("is found beside clipped shadows, which hold less of it", () => {
    const clean = draw(160, 200, (x, y, c) => (y < 160 ? sampleOf(portrait, x, y, c) : 0), {
      channels: 3,
      Data: Uint8ClampedArray,
    });
    const noisy = withBlurredNoise(clean, { sigma: 10, blur: 1 });
    // As after JPEG, few samples are exactly black.
    const lifted = { ...noisy, data: noisy.data.map((value) => Math.max(value, 1)) };
    expect(errorOverBestSigma(lifted, clean)).toBeLessThan(1.05);
  });

  test("is found in a JPEG that was cropped off its grid", () => {
    const [noisy, clean] = [fixture("portrait-85.rgb"), portrait].map((image) => part(image, 3, 5, 151));
    expect(errorOverBestSigma(noisy, clean)).toBeLessThan(1.05);
  });

  test.each([0.5, 1, 1.5])("is found and removed in grey under a blur of %f pixels", (blur) => {
    const clean = draw(160, 160, (x, y) => sampleOf(portrait, x, y, 1));
    expect(errorOverBestSigma(withBlurredNoise(clean, { sigma: 12, blur }), clean)).toBeLessThan(1.1);
  });

  test.each([1, 3])("has its deviation reported, in %i channels", (channels) => {
    const ramp = draw(256, 256, (x) => 100 + x / 5, { channels });
    const { sigma } = denoise(withBlurredNoise(ramp, { sigma: 10, blur: 1 }), { iterations: 1 });
    expect(Math.abs(sigma - 10)).toBeLessThan(1.5);
  });

  test("in blotches of colour alone is removed better than by any sigma", () => {
    const [first, second] = [1, 2].map((seed) => blurredNoise(portrait, { sigma: 8, blur: 2, seed }));
    const blotch = (x, y, channel) => [first(x, y), second(x, y), -first(x, y) - second(x, y)][channel];
    const noisy = draw(160, 160, (x, y, c) => sampleOf(portrait, x, y, c) + blotch(x, y, c), { channels: 3 });
    expect(errorOverBestSigma(noisy, portrait)).toBeLessThan(0.95);
  });

  test("is removed up to a transparent part, whose colour has no say", () => {
    const noisy = fixture("portrait-85.rgb");
    const [overBlack, overWhite] = [0, 255].map((hidden) => {
      const sampleAt = (x, y, c) => (x < 37 ? [hidden, 0][c >> 1] : c === 3 ? 255 : sampleOf(noisy, x, y, c));
      const result = denoise(draw(160, 160, sampleAt, { channels: 4 }));
      return draw(6, 160, (x, y, c) => sampleOf(result, 37 + x, y, c), { channels: 3 });
    });
    const edgeOf = (image) => draw(6, 160, (x, y, c) => sampleOf(image, 37 + x, y, c), { channels: 3 });
    expect(overBlack.data).toEqual(overWhite.data);
    expect(rmse(overBlack, edgeOf(portrait))).toBeLessThan(0.9 * rmse(edgeOf(noisy), edgeOf(portrait)));
  });
});

test.each([5, 25])("white noise of %i is removed as well as when it is given", (sigma) => {
  const noisy = withNoise(portrait, sigma);
  expect(rmse(denoise(noisy), portrait)).toBeLessThan(1.03 * rmse(denoise(noisy, { sigma }), portrait));
});

describe("a clean picture", () => {
  const text = fixture("text.grey");
  const inked = (paper, ink) =>
    draw(160, 160, (x, y, c) => ink[c] + ((paper[c] - ink[c]) * sampleOf(text, x, y)) / 255, {
      channels: 3,
      Data: Uint8ClampedArray,
    });
  const random = createRandom(1);
  const cells = draw(80, 80, () => random.pick([40, 220]));
  const bytes = (sampleAt) => draw(160, 160, sampleAt, { Data: Uint8ClampedArray });

  test.each([
    ["small text", text],
    ["small text on tinted paper", inked([240, 230, 200], [30, 30, 120])],
    ["small text on a dark ground", inked([30, 34, 40], [200, 220, 200])],
    ["slanted stripes", bytes((x, y) => 128 + 40 * Math.sin(0.9 * x + 0.7 * y))],
    ["a weave", bytes((x, y) => 128 + 30 * Math.sin(1.3 * x) * Math.sin(1.2 * y))],
    ["a matrix code", bytes((x, y) => sampleOf(cells, x >> 1, y >> 1))],
    ["a dither", bytes((x) => (random.uniform(0, 160) < x ? 255 : 0))],
  ])("of %s comes back as it is", (_, picture) => {
    expect(rmse(denoise(picture), picture)).toBe(0);
  });

  test("of small text is not harmed after JPEG", () => {
    const saved = fixture("text-90.grey");
    expect(rmse(denoise(saved), text)).toBeLessThanOrEqual(rmse(saved, text));
  });

  test("of blurred text in colour changes by little", () => {
    const blurred = denoise(inked([0, 0, 0], [0, 255, 0]), { method: "classic", degree: 0, bandwidth: 0.7 });
    expect(rmse(denoise(blurred), blurred)).toBeLessThan(2);
  });

  test("of a face changes by little", () => {
    expect(rmse(denoise(portrait), portrait)).toBeLessThan(2);
  });
});

test("noise on small text is told from the text", () => {
  const text = fixture("text.grey");
  const clean = { ...text, data: text.data.map((value) => 40 + 0.7 * value) };
  expect(errorOverBestSigma(withNoise(clean, 10), clean)).toBeLessThan(1.1);
});
