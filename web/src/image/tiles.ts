// An image is worked on in tiles, which bounds the memory and lets workers share it. Each tile carries a
// halo as wide as the passes read, so the result does not depend on how the image is cut.
import type { Rect, Tile } from "../../prebuilt/image.js";
import type { ResultPicture } from "./types.js";

// A tile's planes stay small, and its halo is a small part of it.
const MIN_SIDE = 512;
const MAX_SIDE = 768;
const SIDE_IN_HALOS = 8;
// Below this, a worker of its own costs a tile more than it saves.
const MIN_SHARED_SIDE = 128;

const widthOf = (area: Rect): number => area.right - area.left;
const heightOf = (area: Rect): number => area.bottom - area.top;

/** Tiles of even size: where the image allows, as many as keep all `workers` busy to the end. */
export function cutIntoTiles(whole: Rect, halo: number, workers: number): Rect[] {
  const { right: width, bottom: height } = whole;
  const side = Math.min(Math.max(SIDE_IN_HALOS * halo, MIN_SIDE), MAX_SIDE);
  let columns = Math.ceil(width / side);
  let rows = Math.ceil(height / side);
  const leavesWorkersIdle = (count: number): boolean => count % workers !== 0 && count < 4 * workers;
  while (leavesWorkersIdle(columns * rows)) {
    const narrower = width / (columns + 1);
    const shorter = height / (rows + 1);
    if (Math.max(narrower, shorter) < MIN_SHARED_SIDE) break;
    if (narrower > shorter) columns++;
    else rows++;
  }

  const x = (column: number): number => Math.round((column * width) / columns);
  const y = (row: number): number => Math.round((row * height) / rows);
  return Array.from({ length: columns * rows }, (_, index) => {
    const column = index % columns;
    const row = Math.floor(index / columns);
    return { left: x(column), top: y(row), right: x(column + 1), bottom: y(row + 1) };
  });
}

/** The part of the source `from` that is needed for the part `wanted` of the result `to`. */
export function neededArea(wanted: Rect, from: Rect, to: Rect, halo: number): Rect {
  const x = (value: number): number => (value * from.right) / to.right;
  const y = (value: number): number => (value * from.bottom) / to.bottom;
  return {
    left: Math.max(Math.floor(x(wanted.left)) - halo, 0),
    top: Math.max(Math.floor(y(wanted.top)) - halo, 0),
    right: Math.min(Math.ceil(x(wanted.right)) + halo, from.right),
    bottom: Math.min(Math.ceil(y(wanted.bottom)) + halo, from.bottom),
  };
}

/** A copy of a part of a whole image. */
export function crop({ samples, area: whole, channels }: Tile, area: Rect): Tile {
  const rowLength = widthOf(area) * channels;
  const part = new (samples.BYTES_PER_ELEMENT === 1 ? Uint8Array : Float32Array)(rowLength * heightOf(area));
  for (let y = area.top; y < area.bottom; y++) {
    const start = (y * whole.right + area.left) * channels;
    part.set(samples.subarray(start, start + rowLength), (y - area.top) * rowLength);
  }
  return { samples: part, area, channels };
}

export function paste(samples: Tile["samples"], area: Rect, { data, width, channels }: ResultPicture): void {
  const rowLength = widthOf(area) * channels;
  for (let y = area.top; y < area.bottom; y++) {
    const start = (y - area.top) * rowLength;
    data.set(samples.subarray(start, start + rowLength), (y * width + area.left) * channels);
  }
}
