import type { Rgba } from "./color.js";
import type { Points } from "./figure.js";
import type { Layout } from "./layout.js";

/** Counts rows by pixel. Its cost is one pass over them, where a shape for each would take seconds. */
export class DensityRaster {
  private readonly width: number;
  private readonly height: number;
  private readonly counts: Uint32Array;
  /** The series of the latest row in each pixel, which lends it its colour. */
  private readonly owners: Uint8Array;
  private rowsInView = 0;

  constructor(
    private readonly series: Points[],
    private readonly layout: Layout,
  ) {
    this.width = Math.ceil(layout.right - layout.left);
    this.height = Math.ceil(layout.bottom - layout.top);
    this.counts = new Uint32Array(this.width * this.height);
    this.owners = new Uint8Array(this.counts.length);
  }

  /** Counts every `stride`-th row from `first`, and returns how many rows are in view so far. */
  add(first: number, stride: number): number {
    const { width, height, counts, owners, layout } = this;
    const [isLogX, isLogY] = [layout.x.isLog, layout.y.isLog];
    const [x0, x1] = isLogX ? layout.x.domain.map(Math.log) : layout.x.domain;
    const [y0, y1] = isLogY ? layout.y.domain.map(Math.log) : layout.y.domain;
    const column0 = layout.x.range[0] - layout.left;
    const row0 = layout.y.range[0] - layout.top;
    const columnsPerX = (layout.x.range[1] - layout.x.range[0]) / (x1 - x0);
    const rowsPerY = (layout.y.range[1] - layout.y.range[0]) / (y1 - y0);

    let added = 0;
    for (const [owner, { x, y }] of this.series.entries()) {
      for (let i = first; i < x.length; i += stride) {
        const column = column0 + ((isLogX ? Math.log(x[i]) : x[i]) - x0) * columnsPerX;
        const row = row0 + ((isLogY ? Math.log(y[i]) : y[i]) - y0) * rowsPerY;
        if (!(column >= 0 && column < width && row >= 0 && row < height)) continue;
        const pixel = (row | 0) * width + (column | 0);
        counts[pixel]++;
        owners[pixel] = owner;
        added++;
      }
    }
    return (this.rowsInView += added);
  }

  /** Shades by the root of the count, so that lone rows show and the densest part still has shape. */
  toImage(colors: Rgba[]): ImageData {
    const { counts, owners } = this;
    let sumOfSquares = 0;
    for (let pixel = 0; pixel < counts.length; pixel++) sumOfSquares += counts[pixel] ** 2;
    const saturation = (2 * sumOfSquares) / this.rowsInView;

    const image = new ImageData(this.width, this.height);
    const { data } = image;
    for (let pixel = 0; pixel < counts.length; pixel++) {
      if (counts[pixel] === 0) continue;
      const color = colors[owners[pixel]];
      data[4 * pixel] = color[0];
      data[4 * pixel + 1] = color[1];
      data[4 * pixel + 2] = color[2];
      data[4 * pixel + 3] = 35 + 125 * Math.min(1, Math.sqrt(counts[pixel] / saturation));
    }
    return image;
  }
}
