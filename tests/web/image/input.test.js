import { KernregError, denoise, inpaint, steeringKernels, upscale } from "kernreg/image";
import { describe, expect, test } from "vitest";
import { largestDifference } from "../support/numbers.js";
import { cat, draw, repeated, rmse, withNoise } from "../support/pictures.js";

const everyOther = ({ width, height }) => new Uint8Array(width * height).map((_, index) => 1 - (index % 2));

const calls = {
  denoise: (image) => denoise(image),
  steering: (image) => denoise(image, { sigma: 25, degree: 2 }),
  classic: (image) => denoise(image, { method: "classic", sigma: 25 }),
  bilateral: (image) => denoise(image, { method: "bilateral", sigma: 25 }),
  inpaint: (image) => inpaint(image, everyOther(image)),
  upscale: (image) => upscale(image, 2.5),
};

describe.each(Object.entries(calls))("%s", (_, call) => {
  test.each(["1×1", "40×1", "1×40", "2×2", "33×21"])("keeps a flat image of %s pixels flat", (size) => {
    const [width, height] = size.split("×").map(Number);
    for (const channels of [1, 2, 3, 4]) {
      for (const level of [0, 9, 255]) {
        const pixel = [[level], [level, 200], [level, 77, 250], [level, 77, 250, 255]][channels - 1];
        const result = call(draw(width, height, (x, y, channel) => pixel[channel], { channels }));
        const expected = draw(result.width, result.height, (x, y, channel) => pixel[channel], { channels });
        expect(largestDifference(result.data, expected.data)).toBeLessThan(0.01);
      }
    }
  });

  test("answers in the caller's kind of array, and leaves theirs alone", () => {
    const { data, width, height } = withNoise(
      draw(20, 12, (x) => 10 * x, { Data: Uint8ClampedArray }),
      10,
    );
    const asFloats = call({ data: Float32Array.from(data), width, height });
    for (const Data of [Uint8Array, Uint8ClampedArray, Float32Array, Float64Array, Uint16Array, Array]) {
      const image = { data: Data.from(data), width, height };
      const result = call(image);
      expect(result.data.constructor).toBe([Uint16Array, Array].includes(Data) ? Float64Array : Data);
      expect(largestDifference(result.data, asFloats.data)).toBeLessThan(1);
      expect(image.data).toEqual(Data.from(data));
    }
  });
});

test.each([
  [600, 1],
  [1, 600],
  [300, 2],
])("denoises a strip of %i × %i pixels", (width, height) => {
  const clean = draw(width, height, (x, y) => 128 + 60 * Math.sin((x + y) / 30));
  const result = denoise(withNoise(clean, 15));
  expect(Math.abs(result.sigma - 15)).toBeLessThan(3);
  expect(rmse(result, clean)).toBeLessThan(7.5);
});

describe("floats from 0 to 1", () => {
  const toUnit = (image) => ({ ...image, data: Float32Array.from(image.data, (value) => value / 255) });
  const asFloats = (image) => ({ ...image, data: Float32Array.from(image.data) });
  const noisy = withNoise(asFloats(repeated(cat(4), 64, 64)), 15);

  test.each(Object.entries(calls))("give %s the same picture as 0 to 255", (_, call) => {
    expect(largestDifference(call(toUnit(noisy)).data, toUnit(call(noisy)).data)).toBeLessThan(0.002);
  });

  test("have sigma on their own scale, or from 1 upwards in grey levels", () => {
    expect(255 * denoise(toUnit(noisy)).sigma).toBeCloseTo(denoise(noisy).sigma, 2);
    const [own, inLevels] = [15 / 255, 15].map((sigma) => denoise(toUnit(noisy), { sigma }));
    expect(own.sigma).toBeCloseTo(15 / 255, 6);
    expect(largestDifference(own.data, inLevels.data)).toBeLessThan(1e-4);
    const kernels = steeringKernels(toUnit(noisy), { sigma: 15 / 255 });
    expect(largestDifference(kernels.minor, steeringKernels(noisy, { sigma: 15 }).minor)).toBeLessThan(0.01);
  });

  test("keep known pixels exactly, whatever the missing ones hold", () => {
    const { data, width, height } = toUnit(cat());
    const known = everyOther({ width, height });
    const result = inpaint({ data: data.map((value, i) => (known[i] ? value : 999)), width, height }, known);
    expect(result.data.filter((_, i) => known[i])).toEqual(data.filter((_, i) => known[i]));
    expect(255 * rmse(result, { data })).toBeCloseTo(rmse(inpaint(asFloats(cat()), known), cat()), 2);
  });

  test("are not confused with a dark image of whole numbers", () => {
    const dark = withNoise(
      draw(40, 40, () => 2, { Data: Uint8ClampedArray }),
      0.55,
    );
    expect(largestDifference(denoise(asFloats(dark)).data, denoise(dark).data)).toBeLessThanOrEqual(0.5);
    expect(denoise(asFloats(dark)).sigma).toBe(denoise(dark).sigma);
  });
});

describe("errors", () => {
  const image = draw(4, 3, (x) => x);
  const zeros = (count) => new Uint8Array(count);
  const spoiled = (value) => ({ ...image, data: Array.from(image.data).with(7, value) });

  test.each([
    ["invalid-data", /image must be an object/, () => denoise(null)],
    ["invalid-data", /image.width .* 2.5/, () => denoise({ ...image, width: 2.5 })],
    ["invalid-data", /image.height .* 0/, () => denoise({ ...image, height: 0 })],
    ["invalid-data", /image.data must be an array/, () => denoise({ ...image, data: new ArrayBuffer(12) })],
    [
      "invalid-data",
      /holds 13 values, but 4 × 3 pixels need 12/,
      () => denoise({ data: zeros(13), width: 4, height: 3 }),
    ],
    ["invalid-data", /holds 12 values, .* need 48/, () => denoise({ ...image, channels: 4 })],
    ["invalid-data", /image.channels .* 5/, () => denoise({ ...image, channels: 5 })],
    ["invalid-data", /data\[7\] is NaN/, () => denoise(spoiled(null))],
    ["invalid-data", /data\[7\] is Infinity/, () => upscale(spoiled(Infinity), 2)],
    ["invalid-data", /known is 0 everywhere/, () => inpaint(image, zeros(12))],
    ["invalid-data", /known holds 48 values/, () => inpaint(image, zeros(48))],
    ["invalid-data", /known must be an array/, () => inpaint(image)],
    ["invalid-option", /Did you mean "sigma"/, () => denoise(image, { sigam: 3 })],
    ["invalid-option", /sigma .* -1/, () => denoise(image, { sigma: -1 })],
    ["invalid-option", /degree .* 3/, () => denoise(image, { degree: 3 })],
    ["invalid-option", /bandwidth: 2 needs the method/, () => denoise(image, { bandwidth: 2 })],
    ["invalid-option", /factor .* 0.5/, () => upscale(image, 0.5)],
    ["invalid-option", /spacing .* 1/, () => steeringKernels(image, { spacing: 1 })],
    ["too-large", /9000 × 9000 .* 64 megapixels/, () => denoise({ data: [], width: 9000, height: 9000 })],
    [
      "too-large",
      /enlarged .* 8800 × 8000/,
      () => upscale({ data: zeros(1.1e6), width: 1100, height: 1000 }, 8),
    ],
  ])("%s: %s", (code, message, call) => {
    expect(call).toThrow(KernregError);
    expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
    expect(denoise(cat()).width).toBe(160);
  });
});
