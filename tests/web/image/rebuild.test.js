import { inpaint, upscale } from "kernreg/image";
import { describe, expect, test } from "vitest";
import { largestDifference } from "../support/numbers.js";
import { cat, draw, reduced, repeated, rmse, sampleOf, withMissing } from "../support/pictures.js";

/** Each missing pixel as the Gaussian-weighted mean of the known ones: what steering must beat. */
function roundAverage(image, known, bandwidth) {
  const { width, height, channels } = image;
  const meanAt = (x, y, channel) => {
    if (known[y * width + x]) return sampleOf(image, x, y, channel);
    let [sum, total] = [0, 0];
    for (let v = Math.max(y - 8, 0); v <= Math.min(y + 8, height - 1); v++) {
      for (let u = Math.max(x - 8, 0); u <= Math.min(x + 8, width - 1); u++) {
        if (!known[v * width + u]) continue;
        const weight = Math.exp(-((u - x) ** 2 + (v - y) ** 2) / (2 * bandwidth ** 2));
        sum += weight * sampleOf(image, u, v, channel);
        total += weight;
      }
    }
    return sum / total;
  };
  return draw(width, height, meanAt, { channels });
}

describe("inpaint", () => {
  test.each([1, 3])(
    "rebuilds a photograph of %i channels from few pixels better than round kernels",
    (channels) => {
      const { image, known } = withMissing(cat(channels), 0.15);
      const round = [0.8, 1.1, 1.5].map((bandwidth) =>
        rmse(roundAverage(image, known, bandwidth), cat(channels)),
      );
      expect(rmse(inpaint(image, known), cat(channels))).toBeLessThan(0.92 * Math.min(...round));
    },
  );

  test("keeps the known pixels, and never reads the others", () => {
    const { image, known } = withMissing(
      draw(40, 30, (x, y) => 3.3 * x + y),
      0.3,
    );
    const result = inpaint(image, known);
    const ofKnown = ({ data }) => data.filter((_, index) => known[index]);
    expect(ofKnown(result)).toEqual(ofKnown(image));
    const data = image.data.map((value, index) => (known[index] ? value : NaN));
    expect(inpaint({ ...image, data }, Array.from(known, Boolean)).data).toEqual(result.data);
  });

  test("fills a hole larger than a tile with what surrounds it", () => {
    const ramp = draw(700, 600, (x) => 40 + x / 4);
    const known = draw(700, 600, (x, y) => Math.max(Math.abs(x - 350), Math.abs(y - 300)) > 280).data;
    const result = inpaint({ ...ramp, data: ramp.data.map((value, index) => value * known[index]) }, known);
    expect(rmse(result, ramp)).toBeLessThan(8);
  });

  test("spreads a single known pixel everywhere, alpha included", () => {
    const colour = [200, 90, 30, 255];
    const format = { channels: 4, Data: Uint8ClampedArray };
    const known = draw(90, 70, (x, y) => x === 5 && y === 60).data;
    const image = draw(90, 70, (x, y, channel) => colour[channel] * known[y * 90 + x], format);
    expect(inpaint(image, known).data).toEqual(draw(90, 70, (x, y, channel) => colour[channel], format).data);
  });
});

describe("upscale", () => {
  /** Catmull–Rom interpolation. */
  function bicubic(image, factor) {
    const weight = (t) => (t < 1 ? (1.5 * t - 2.5) * t * t + 1 : ((2.5 - 0.5 * t) * t - 4) * t + 2);
    const taps = (i, size) => {
      const centre = (i + 0.5) / factor - 0.5;
      const sources = [-1, 0, 1, 2].map((k) => Math.floor(centre) + k);
      return sources.map((k) => [Math.min(Math.max(k, 0), size - 1), weight(Math.abs(k - centre))]);
    };
    const sampleAt = (x, y, channel) => {
      let sum = 0;
      for (const [v, down] of taps(y, image.height)) {
        for (const [u, across] of taps(x, image.width)) sum += across * down * sampleOf(image, u, v, channel);
      }
      return sum;
    };
    return draw(image.width * factor, image.height * factor, sampleAt, { channels: image.channels });
  }

  test.each([2, 4, 8])(
    "by %i is closer to the photograph than bicubic, and reduces to its input",
    (factor) => {
      const small = reduced(cat(3), factor);
      const result = upscale(small, factor);
      expect(rmse(result, cat(3))).toBeLessThan(0.98 * rmse(bicubic(small, factor), cat(3)));
      expect(rmse(reduced(result, factor), small)).toBeLessThan(1);
    },
  );

  test.each([1.1, 1.5, 2.7, 5])("by %f puts a ramp where it belongs", (factor) => {
    const level = (x, y) => 20 + 2 * x + 3 * y;
    const result = upscale(
      draw(40, 30, (x, y) => level(x + 0.5, y + 0.5)),
      factor,
    );
    expect([result.width, result.height]).toEqual([Math.round(40 * factor), Math.round(30 * factor)]);
    expect(
      rmse(
        result,
        draw(result.width, result.height, (x, y) => level((x + 0.5) / factor, (y + 0.5) / factor)),
      ),
    ).toBeLessThan(0.3);
  });

  test("by 1 changes nothing", () => {
    expect(upscale(cat(4), 1).data).toEqual(cat(4).data);
  });

  test("does not fringe a shape with the colour of its transparent ground", () => {
    const colour = [250, 120, 40, 255];
    const inside = (x, y) => Math.hypot(x - 12, y - 12) < 8;
    const shape = draw(24, 24, (x, y, c) => (inside(x, y) ? colour[c] : [0, 255, 0, 0][c]), { channels: 4 });
    const { data } = upscale(shape, 3);
    const isVisibleColour = (_, index) => index % 4 < 3 && data[index | 3] >= 1;
    const expected = data.map((_, index) => colour[index % 4]);
    expect(largestDifference(data.filter(isVisibleColour), expected.filter(isVisibleColour))).toBeLessThan(
      0.5,
    );
    expect([data[3], data[(37 * 72 + 37) * 4 + 3]].map(Math.round)).toEqual([0, 255]);
  });

  test("has no seams between tiles", () => {
    const strip = repeated(cat(), 440, 12);
    const part = (image, left, width) =>
      draw(width, image.height, (x, y) => sampleOf(image, left + x, y), { Data: Uint8ClampedArray });
    const inOnePiece = upscale(part(strip, 80, 140), 2.5);
    expect(part(upscale(strip, 2.5), 300, 150).data).toEqual(part(inOnePiece, 100, 150).data);
  });
});
