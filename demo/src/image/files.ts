import { download } from "../page.js";
import type { Photo } from "./damage.js";

export async function decodePhoto(file: Blob): Promise<Photo> {
  const bitmap = await createImageBitmap(file);
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return { data: context.getImageData(0, 0, width, height).data, width, height };
}

export async function savePng({ data, width, height }: Photo, name: string): Promise<void> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(data, width), 0, 0);
  download(name, await canvas.convertToBlob({ type: "image/png" }));
}
