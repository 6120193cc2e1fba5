// What the page does to a photograph, for the package to undo.

/** An image whose pixels are RGBA bytes, as an `ImageData` or a result of the package is. */
export interface Photo {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

/** A place in the photograph, in its pixels. */
export interface Point {
  x: number;
  y: number;
}

const isAlpha = (index: number): boolean => index % 4 === 3;

export function withNoise(photo: Photo, sigma: number): Photo {
  if (sigma === 0) return photo;
  // Picking from a stock of draws is many times quicker than a logarithm for each sample.
  const draws = new Float32Array(2 ** 16).map(
    () => sigma * Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random()),
  );
  const data = photo.data.slice();
  for (let i = 0; i < data.length; i++) {
    if (!isAlpha(i)) data[i] += draws[Math.floor(Math.random() * draws.length)];
  }
  return { data, width: photo.width, height: photo.height };
}

/** A byte a pixel, 0 for about `missingShare` of them. */
export function randomMask({ width, height }: Photo, missingShare: number): Uint8Array {
  return new Uint8Array(width * height).map(() => Number(Math.random() >= missingShare));
}

/** Marks as missing the pixels within `radius` of the line between two points. */
export function eraseStroke(
  known: Uint8Array,
  { width, height }: Photo,
  from: Point,
  to: Point,
  radius: number,
): void {
  const dabs = Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / radius) + 1;
  for (let dab = 1; dab <= dabs; dab++) {
    const x = from.x + ((to.x - from.x) * dab) / dabs;
    const y = from.y + ((to.y - from.y) * dab) / dabs;
    for (let row = Math.max(Math.ceil(y - radius), 0); row <= Math.min(y + radius, height - 1); row++) {
      const half = Math.sqrt(Math.max(radius ** 2 - (row - y) ** 2, 0));
      const left = Math.max(Math.round(x - half), 0);
      const right = Math.min(Math.round(x + half), width);
      if (left < right) known.fill(0, row * width + left, row * width + right);
    }
  }
}

/** The photograph with its missing pixels black. */
export function withHoles(photo: Photo, known: Uint8Array): Photo {
  const data = photo.data.slice();
  for (let pixel = 0; pixel < known.length; pixel++) {
    if (known[pixel]) continue;
    data[4 * pixel] = data[4 * pixel + 1] = data[4 * pixel + 2] = 0;
    data[4 * pixel + 3] = 255;
  }
  return { data, width: photo.width, height: photo.height };
}

/** The root mean square difference of the colours, in grey levels. */
export function difference(a: Photo, b: Photo): number {
  let squares = 0;
  for (let i = 0; i < a.data.length; i++) {
    if (!isAlpha(i)) squares += (a.data[i] - b.data[i]) ** 2;
  }
  return Math.sqrt(squares / (3 * a.width * a.height));
}
