import { create } from "./dom.js";

/** Red, green, blue and opacity, each from 0 to 255. */
export type Rgba = number[];

let pixel: CanvasRenderingContext2D | undefined;

/** Lets a canvas parse the colour, which may be in any CSS notation. */
export function toRgba(color: string): Rgba {
  pixel ??= create("canvas").getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = "transparent";
  pixel.fillStyle = color;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data];
}

export function toHex(rgba: Rgba): string {
  const pairs = rgba.slice(0, 3).map((channel) => channel.toString(16).padStart(2, "0"));
  return `#${pairs.join("")}`;
}

/** Relative luminance, with sRGB's curve taken for a power. */
function luminance(color: string): number {
  const [red, green, blue] = toRgba(color).map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio, from 1 to 21. */
export function contrast(a: string, b: string): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

export function isDark(color: string): boolean {
  return contrast(color, "#fff") > contrast(color, "#000");
}
