import * as local from "kernreg/image";
import { KernregError, denoise, inpaint, steeringKernels, upscale } from "kernreg/worker";
import { expect, test } from "vitest";
import { cat, fixture, repeated, withMissing, withNoise } from "../support/pictures.js";

const clean = repeated(cat(4), 530, 270);
const noisy = withNoise(clean, 20);

function expectSame({ data, ...rest }, { data: expectedData, ...expectedRest }) {
  expect(rest).toEqual(expectedRest);
  expect(data.constructor).toBe(expectedData.constructor);
  expect(Buffer.from(data.buffer).equals(Buffer.from(expectedData.buffer))).toBe(true);
}

test.each([1, 3])("%i workers denoise to the very floats of one thread", async (workers) => {
  const floats = { ...noisy, data: Float32Array.from(noisy.data) };
  expectSame(await denoise(floats, { workers }), local.denoise(floats));
});

test("workers denoise at several scales to the very floats of one thread", async () => {
  const photograph = repeated(fixture("portrait-85.rgb"), 903, 161);
  const floats = { ...photograph, data: Float32Array.from(photograph.data, (value) => value / 255) };
  expectSame(await denoise(floats, { workers: 3 }), local.denoise(floats));
});

test("inpaint, upscale and steeringKernels give what the synchronous calls give", async () => {
  const { image, known } = withMissing(clean, 0.2);
  const results = await Promise.all([
    inpaint(image, known, { workers: 3 }),
    upscale(cat(), 2.3, { workers: 3 }),
    steeringKernels(cat()),
  ]);
  expectSame(results[0], local.inpaint(image, known));
  expectSame(results[1], local.upscale(cat(), 2.3));
  expect(results[2]).toEqual(local.steeringKernels(cat()));
});

test("the caller may change its image as soon as it has called", async () => {
  const image = withNoise(cat(), 10);
  const expected = local.denoise(image);
  const pending = denoise(image);
  image.data.fill(0);
  expectSame(await pending, expected);
});

test("progress rises to 1", async () => {
  const shares = [];
  await denoise(noisy, { workers: 3, onProgress: (share) => shares.push(share) });
  expect(shares).toEqual([1 / 3, 2 / 3, 1]);
});

test("an abort rejects, ends the progress, and leaves the pool working", async () => {
  const controller = new AbortController();
  let reports = 0;
  const onProgress = () => {
    reports++;
    controller.abort();
  };
  const large = withNoise(repeated(cat(), 1600, 600), 20);
  const aborted = denoise(large, { workers: 2, signal: controller.signal, onProgress });
  await expect(aborted).rejects.toMatchObject({ name: "AbortError" });
  expectSame(await denoise(noisy, { workers: 2 }), local.denoise(noisy));
  expect(reports).toBe(1);
});

test.each([
  ["invalid-data", () => inpaint(cat(), new Uint8Array(160 * 160))],
  ["invalid-data", () => denoise({ ...cat(), width: 7 })],
  ["invalid-option", () => denoise(cat(), { workers: 0 })],
  ["invalid-option", () => upscale(cat(), 2, { sigma: 3 })],
])("%s comes back as a rejection", async (code, call) => {
  const error = await call().catch((reason) => reason);
  expect(error).toBeInstanceOf(KernregError);
  expect(error.code).toBe(code);
});
