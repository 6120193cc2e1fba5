// A call, from its checked arguments to its result. It holds no engine, so the synchronous functions and
// the pool of workers both run it.
import type { Rect, Tile } from "../../prebuilt/image.js";
import { invalidOption } from "../errors.js";
import {
  type Rule,
  type Rules,
  checkOption,
  checkOptions,
  integer,
  numberWhere,
  oneOf,
} from "../input/options.js";
import { blankPicture, checkSize, readMask, readPicture, wholeArea } from "./pictures.js";
import type { ImageRequest, Start, TileTask } from "./steps.js";
import { crop, cutIntoTiles, neededArea } from "./tiles.js";
import type { DenoiseOptions, Picture, ResultPicture } from "./types.js";

export interface Job {
  image: Tile;
  request: ImageRequest;
  /** Empty, until the tiles are pasted into it. */
  result: ResultPicture;
}

export function between(min: number, max: number): Rule {
  return numberWhere(`a number from ${min} to ${max}`, (value) => value >= min && value <= max);
}

export function denoiseRules(): Rules<DenoiseOptions> {
  return {
    sigma: between(0, 255),
    method: oneOf(["steering", "classic", "bilateral"]),
    degree: integer(0, 2),
    iterations: integer(1, 20),
    bandwidth: between(0.25, 8),
  };
}

export function denoiseJob(picture: Picture, options?: DenoiseOptions): Job {
  const { method = "steering", sigma, degree, iterations, bandwidth } = checkOptions(options, denoiseRules());
  if (method === "steering" && bandwidth !== undefined) {
    invalidOption(
      `bandwidth: ${bandwidth} needs the method "classic" or "bilateral". Steering is set by sigma.`,
      "bandwidth",
    );
  }
  const image = readPicture(picture);
  const request: ImageRequest = {
    kind: "denoise",
    options: { method, sigma, degree, iterations, bandwidth },
  };
  return { image, request, result: blankPicture(picture.data, image.area, image.channels) };
}

export function inpaintJob(picture: Picture, known: unknown): Job {
  const image = readPicture(picture);
  const request: ImageRequest = { kind: "inpaint", known: readMask(known, image.area) };
  return { image, request, result: blankPicture(picture.data, image.area, image.channels) };
}

export function upscaleJob(picture: Picture, factor: number): Job {
  checkOption("factor", factor, between(1, 8));
  const image = readPicture(picture);
  const to = wholeArea(Math.round(picture.width * factor), Math.round(picture.height * factor));
  checkSize("The enlarged image would have", to.right, to.bottom, "factor");
  return { image, request: { kind: "upscale", to }, result: blankPicture(picture.data, to, image.channels) };
}

export function tilesOf({ image, result }: Job, { planned }: Start, workers: number): Rect[] {
  const halo = (planned.plan.halo * result.width) / image.area.right;
  return cutIntoTiles(wholeArea(result.width, result.height), halo, workers);
}

export function tileTask(
  { image, request, result }: Job,
  { planned, filled }: Start,
  wanted: Rect,
): TileTask {
  const area = neededArea(wanted, image.area, wholeArea(result.width, result.height), planned.plan.halo);
  const source = crop({ ...image, samples: filled ?? image.samples }, area);
  return {
    planned,
    source,
    wanted,
    known: request.kind === "inpaint" ? crop(request.known, area) : undefined,
  };
}

export function finishedResult({ result }: Job, { planned }: Start): ResultPicture {
  if (planned.kind !== "denoise") return result;
  return Object.assign(result, { sigma: planned.plan.sigma, iterations: planned.plan.iterations });
}
