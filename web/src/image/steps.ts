// The engine's two steps, on plain data that can cross to a worker: one look at the whole image, then tiles.
import type {
  DenoisePlan,
  DenoiseRequest,
  InpaintPlan,
  Rect,
  Tile,
  UpscalePlan,
} from "../../prebuilt/image.js";
import { imageEngine } from "../wasm/image.js";

export type ImageRequest =
  | { kind: "denoise"; options: DenoiseRequest }
  | { kind: "inpaint"; known: Tile }
  | { kind: "upscale"; to: Rect };

export type Planned =
  | { kind: "denoise"; plan: DenoisePlan }
  | { kind: "inpaint"; plan: InpaintPlan }
  | { kind: "upscale"; plan: UpscalePlan };

export interface Start {
  planned: Planned;
  /** What the tiles are cut from, where that is not the image itself. */
  filled?: Tile["samples"];
}

export interface TileTask {
  planned: Planned;
  source: Tile;
  known?: Tile;
  wanted: Rect;
}

export function startImage(image: Tile, request: ImageRequest): Start {
  return imageEngine.call((engine): Start => {
    switch (request.kind) {
      case "denoise":
        return { planned: { kind: "denoise", plan: engine.startDenoising(image, request.options) } };
      case "inpaint": {
        const { plan, filled } = engine.startInpainting(image, request.known);
        return { planned: { kind: "inpaint", plan }, filled };
      }
      case "upscale": {
        const plan = engine.startUpscaling(image, request.to.right, request.to.bottom);
        return { planned: { kind: "upscale", plan } };
      }
    }
  });
}

export function renderTile({ planned, source, known, wanted }: TileTask): Tile["samples"] {
  return imageEngine.call((engine) => {
    switch (planned.kind) {
      case "denoise":
        return engine.denoiseTile(source, planned.plan, wanted);
      case "inpaint":
        return engine.inpaintTile(source, known as Tile, planned.plan, wanted);
      case "upscale":
        return engine.upscaleTile(source, planned.plan, wanted);
    }
  });
}
