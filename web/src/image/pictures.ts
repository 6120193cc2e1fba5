// Between the caller's images and the engine's tiles.
import type { Rect, Tile } from "../../prebuilt/image.js";
import { KernregError, invalidData, show } from "../errors.js";
import type { Picture, ResultPicture } from "./types.js";

const MAX_PIXELS = 64_000_000;
const MAX_SIDE = 65_535;

export function wholeArea(width: number, height: number): Rect {
  return { left: 0, top: 0, right: width, bottom: height };
}

export function checkSize(what: string, width: number, height: number, option?: string): void {
  if (width * height <= MAX_PIXELS && Math.max(width, height) <= MAX_SIDE) return;
  const limit = `${MAX_PIXELS / 1e6} megapixels, and ${MAX_SIDE} pixels a side`;
  throw new KernregError("too-large", `${what} ${width} × ${height} pixels; the limit is ${limit}.`, {
    option,
  });
}

/** The name of a typed array's kind, which unlike `instanceof` holds across frames. */
function kindOf(values: unknown): string | undefined {
  return ArrayBuffer.isView(values) ? (values as Uint8Array)[Symbol.toStringTag] : undefined;
}

function holdsBytes(values: unknown): values is Uint8Array | Uint8ClampedArray {
  return kindOf(values) === "Uint8Array" || kindOf(values) === "Uint8ClampedArray";
}

function checkArray(name: string, values: unknown): asserts values is ArrayLike<unknown> {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values)) return;
  invalidData(`${name} must be an array or a typed array, not ${show(values)}.`);
}

function checkSide(name: string, value: number): void {
  if (Number.isInteger(value) && value >= 1) return;
  invalidData(`image.${name} must be a whole number of at least 1, not ${show(value)}.`);
}

function countChannels({ data, width, height, channels }: Picture): number {
  const counts = [1, 2, 3, 4];
  if (channels !== undefined && !counts.includes(channels)) {
    invalidData(`image.channels must be 1, 2, 3 or 4, not ${show(channels)}.`);
  }
  const pixels = width * height;
  const count = channels ?? data.length / pixels;
  if (counts.includes(count) && data.length === count * pixels) return count;
  const needed =
    channels === undefined
      ? `need ${pixels} for each of 1 to 4 channels`
      : `with channels: ${channels} need ${channels * pixels}`;
  return invalidData(`image.data holds ${data.length} values, but ${width} × ${height} pixels ${needed}.`);
}

function toSamples(data: ArrayLike<unknown>): Tile["samples"] {
  if (holdsBytes(data) || kindOf(data) === "Float32Array") return data as Tile["samples"];
  const samples = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const value = data[i];
    samples[i] = typeof value === "number" ? value : NaN;
  }
  return samples;
}

/** Checks an image's shape. The tile may share the caller's array. */
export function readPicture(image: Picture): Tile {
  if (typeof image !== "object" || image === null) {
    invalidData(`image must be an object of data, width and height, not ${show(image)}.`);
  }
  checkSide("width", image.width);
  checkSide("height", image.height);
  checkSize("The image has", image.width, image.height);
  checkArray("image.data", image.data);
  const channels = countChannels(image);
  return { samples: toSamples(image.data), area: wholeArea(image.width, image.height), channels };
}

export function readMask(known: unknown, area: Rect): Tile {
  checkArray("known", known);
  const pixels = area.right * area.bottom;
  if (known.length !== pixels) {
    invalidData(`known holds ${known.length} values, but needs one for each of the ${pixels} pixels.`);
  }
  if (holdsBytes(known)) return { samples: known, area, channels: 1 };
  const samples = new Uint8Array(pixels);
  for (let i = 0; i < pixels; i++) {
    if (typeof known[i] === "string")
      invalidData(`known[${i}] is ${show(known[i])}, not a number or a boolean.`);
    samples[i] = known[i] ? 1 : 0;
  }
  return { samples, area, channels: 1 };
}

/** An empty image whose array is of the kind that `like` calls for. */
export function blankPicture(like: ArrayLike<number>, area: Rect, channels: number): ResultPicture {
  const kinds = { Uint8Array, Uint8ClampedArray, Float32Array };
  const Data = kinds[kindOf(like) as keyof typeof kinds] ?? Float64Array;
  const { right: width, bottom: height } = area;
  return { data: new Data(width * height * channels), width, height, channels };
}
