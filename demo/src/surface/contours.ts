import { contours } from "d3-contour";
import type { Grid } from "kernreg/multivariate";

/** In grid steps from the first value. */
export type Place = [number, number];

export interface ContourLine {
  level: number;
  places: Place[];
}

/** d3 closes each ring along the grid's edge and around its blanks, where there is no contour. */
function isBetweenValues([across, up]: Place, { values, width, height }: Grid): boolean {
  if (!(across >= 0 && across <= width - 1 && up >= 0 && up <= height - 1)) return false;
  const ends = [
    values[Math.floor(up) * width + Math.floor(across)],
    values[Math.ceil(up) * width + Math.ceil(across)],
  ];
  // Beside a blank, d3 puts the crossing on the value itself.
  const isOnValue = Number.isInteger(across) && Number.isInteger(up);
  return !isOnValue && ends.every(Number.isFinite);
}

/** The lines along which the surface has each level. They stop where it is blank. */
export function contourLines(grid: Grid, levels: number[]): ContourLine[] {
  const lines: ContourLine[] = [];
  const polygons = contours().size([grid.width, grid.height]).thresholds(levels)(Array.from(grid.values));
  for (const { value: level, coordinates } of polygons) {
    for (const ring of coordinates.flat()) {
      let places: Place[] = [];
      lines.push({ level, places });
      for (const [x, y] of ring) {
        const place: Place = [x - 0.5, y - 0.5];
        if (isBetweenValues(place, grid)) places.push(place);
        else if (places.length > 0) lines.push({ level, places: (places = []) });
      }
    }
  }
  return lines.filter(({ places }) => places.length > 1);
}
