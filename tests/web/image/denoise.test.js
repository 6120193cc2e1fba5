import { denoise, steeringKernels } from "kernreg/image";
import { describe, expect, test } from "vitest";
import peers from "../../fixtures/image/peers.json";
import { largestDifference, mean } from "../support/numbers.js";
import { cat, draw, repeated, rmse, sampleOf, withNoise } from "../support/pictures.js";

describe("with no options", () => {
  const cases = [5, 10, 25, 50].flatMap((sigma) => [1, 3].map((channels) => ({ sigma, channels })));

  test.each(cases)(
    "finds noise $sigma in $channels channels, and beats round kernels",
    ({ sigma, channels }) => {
      const clean = cat(channels);
      const noisy = withNoise(clean, sigma);
      const result = denoise(noisy);
      // The photograph has a little grain of its own.
      expect(Math.abs(result.sigma - sigma)).toBeLessThan(Math.max(1, 0.1 * sigma));
      for (const method of ["classic", "bilateral"]) {
        const round = rmse(denoise(noisy, { method }), clean);
        expect(round).toBeLessThan(0.9 * rmse(noisy, clean));
        expect(rmse(result, clean)).toBeLessThan(round);
      }
    },
  );

  test.each([5, 25, 50])("stops close to the best pass at noise %i", (sigma) => {
    const noisy = withNoise(cat(), sigma);
    const errors = [1, 2, 3, 4, 6].map((iterations) => rmse(denoise(noisy, { iterations }), cat()));
    expect(rmse(denoise(noisy), cat())).toBeLessThan(1.03 * Math.min(...errors));
  });

  test.each([1, 3])("leaves a clean photograph of %i channels almost unchanged", (channels) => {
    expect(rmse(denoise(cat(channels)), cat(channels))).toBeLessThan(1.5);
  });

  test("leaves a drawing exactly as it is", () => {
    const inked = (x, y) => y % 30 < 18 && (x % 7 < 2 || (x + 2 * y) % 11 === 0);
    const drawing = draw(120, 120, (x, y) => (inked(x, y) ? 0 : 255));
    expect(denoise(drawing)).toMatchObject({ data: drawing.data, iterations: 0 });
  });

  test("does not take a halftone for noise", () => {
    const halftone = draw(64, 64, (x, y) => 255 * ((x + y) % 2));
    expect(denoise(halftone).data).toEqual(halftone.data);
  });

  test("does not take a zone plate for noise", () => {
    const rings = draw(256, 256, (x, y) => 128 + 100 * Math.cos((x * x + y * y) / 200));
    expect(rmse(denoise(rings), rings)).toBeLessThan(1);
  });

  test("finds the noise inside a plain border", () => {
    const noisy = withNoise(cat(), 20);
    const framed = draw(160, 260, (x, y) => (y < 160 ? sampleOf(noisy, x, y) : 30));
    expect(Math.abs(denoise(framed).sigma - 20)).toBeLessThan(2);
  });

  test("does not let clipped noise lift the shadows or dim the highlights", () => {
    const clean = draw(96, 96, (x) => [6, 128, 249][Math.floor(x / 32)], { Data: Uint8ClampedArray });
    const result = denoise(withNoise(clean, 30));
    const columnMean = (x) => mean(draw(1, 96, (_, y) => sampleOf(result, x, y)).data);
    expect(Math.abs(columnMean(14) - 6)).toBeLessThan(3);
    expect(Math.abs(columnMean(82) - 249)).toBeLessThan(3);
  });

  test("treats grey that is stored as RGBA as grey", () => {
    const grey = withNoise(cat(), 25);
    const asRgba = (image) =>
      draw(160, 160, (x, y, c) => (c === 3 ? 255 : sampleOf(image, x, y)), {
        channels: 4,
        Data: Uint8ClampedArray,
      });
    expect(denoise(asRgba(grey)).data).toEqual(asRgba(denoise(grey)).data);
  });

  test("removes noise that is the same in red, green and blue", () => {
    const clean = cat(3);
    const grain = withNoise(
      draw(160, 160, () => 0),
      15,
    );
    const noisy = draw(160, 160, (x, y, c) => sampleOf(clean, x, y, c) + sampleOf(grain, x, y), {
      channels: 3,
    });
    const inGrey = rmse(denoise(withNoise(cat(), 15)), cat());
    expect(rmse(denoise(noisy), clean)).toBeLessThan(1.1 * inGrey);
  });
});

describe("round kernels", () => {
  // Ours end 4.5 deviations out, where the weight is 0.00004.
  test.each(peers.cases)(
    "$options.method of degree $options.degree matches $peer",
    ({ options, expected }) => {
      expect(largestDifference(denoise(peers.image, options).data, expected)).toBeLessThan(0.15);
    },
  );

  test("degree 2 reproduces a quadratic, to the corners", () => {
    const bowl = draw(23, 19, (x, y) => 30 + 0.2 * x * x - 0.1 * x * y + 0.3 * y * y);
    const result = denoise(bowl, { method: "classic", bandwidth: 2 });
    expect(largestDifference(result.data, bowl.data)).toBeLessThan(0.01);
  });

  // Takeda, Farsiu and Milanfar's two signal-to-noise ratios. As there, the degrees share a bandwidth.
  test("in one dimension, degree 2 wins at low noise and the lower degrees at high noise", () => {
    const amplitude = 40;
    const signal = draw(8000, 1, (x) => 128 + amplitude * Math.sin(x / 16));
    const errorsAt = (decibels) => {
      const noisy = withNoise(signal, amplitude / Math.SQRT2 / 10 ** (decibels / 20));
      return [0, 1, 2].map((degree) =>
        rmse(denoise(noisy, { method: "classic", degree, bandwidth: 7 }), signal),
      );
    };
    const quiet = errorsAt(9);
    expect(quiet[2]).toBeLessThan(0.9 * Math.min(quiet[0], quiet[1]));
    const loud = errorsAt(-6.5);
    expect(Math.max(loud[0], loud[1])).toBeLessThan(0.9 * loud[2]);
  });
});

describe("alpha", () => {
  const noisy = withNoise(cat(4), 20);
  const withAlpha = (hiddenColour) => {
    const sampleAt = (x, y, channel) => {
      if (channel === 3) return x < 50 ? 0 : x + 40;
      return x < 50 ? hiddenColour : sampleOf(noisy, x, y, channel);
    };
    return draw(160, 160, sampleAt, { channels: 4, Data: Uint8ClampedArray });
  };

  test.each(["steering", "classic", "bilateral"])("%s keeps it, and hidden colour has no say", (method) => {
    const [overBlack, overWhite] = [0, 255].map((hidden) => denoise(withAlpha(hidden), { method }));
    const alphas = ({ data }) => data.filter((_, index) => index % 4 === 3);
    const visible = ({ data }) => data.filter((_, index) => Math.floor(index / 4) % 160 >= 50);
    expect(alphas(overBlack)).toEqual(alphas(withAlpha(0)));
    expect(visible(overBlack)).toEqual(visible(overWhite));
    expect(sampleOf(overWhite, 10, 10)).toBe(255);
  });
});

test("an image of several tiles has no seams", () => {
  const clean = draw(1100, 40, (x, y) => 128 + 80 * Math.sin(x / 9 + y / 7));
  const noisy = withNoise(clean, 25);
  const acrossSeam = (image) => draw(200, 40, (x, y) => sampleOf(image, x + 270, y));
  const middle = (image) => draw(100, 40, (x, y) => sampleOf(image, x + 50, y));
  const inOnePiece = denoise(acrossSeam(noisy), { sigma: 25 });
  const inTiles = acrossSeam(denoise(noisy, { sigma: 25 }));
  // The range that results keep to is the whole image's, and is far from these values.
  expect(middle(inTiles).data).toEqual(middle(inOnePiece).data);
});

test("turning an image turns its result", () => {
  const noisy = withNoise(repeated(cat(), 70, 50), 25);
  const turned = (image) =>
    draw(image.height, image.width, (x, y) => sampleOf(image, y, image.height - 1 - x));
  const floats = turned(turned(turned(turned(noisy))));
  const difference = largestDifference(
    denoise(turned(floats), { sigma: 25 }).data,
    turned(denoise(floats, { sigma: 25 })).data,
  );
  expect(difference).toBeLessThan(0.05);
});

test.each([0.3, 1.2, -0.8])("kernels lie along an edge at %f radians", (angle) => {
  const side = (x, y) => (y - 24) * Math.cos(angle) - (x - 24) * Math.sin(angle);
  const kernels = steeringKernels(draw(48, 48, (x, y) => 128 + 60 * Math.tanh(side(x, y))));
  const centre = 4;
  expect([kernels.x[centre], kernels.y[centre]]).toEqual([24, 24]);
  expect(Math.abs(kernels.angle[centre] - angle)).toBeLessThan(0.06);
  expect(kernels.major[centre]).toBeGreaterThan(4 * kernels.minor[centre]);
});
