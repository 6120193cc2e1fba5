import type { Figure, Points, Range } from "./figure.js";

/** How many rows one frame may visit. */
export const ROWS_PER_FRAME = 200_000;

const EVERYWHERE: Range = [-Infinity, Infinity];

interface Box {
  x: Range;
  y: Range;
}

/** The box around every `stride`-th complete row whose x is in view. */
function boxAround(xs: ArrayLike<number>, ys: ArrayLike<number>, [from, to]: Range, stride = 1): Box {
  let left = Infinity;
  let right = -Infinity;
  let bottom = Infinity;
  let top = -Infinity;
  for (let i = 0; i < xs.length; i += stride) {
    const x = xs[i];
    const y = ys[i];
    if (!(x >= from && x <= to && Number.isFinite(y))) continue;
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < bottom) bottom = y;
    if (y > top) top = y;
  }
  return { x: [left, right], y: [bottom, top] };
}

const wholeBoxes = new WeakMap<Points, Box>();

function wholeBox(points: Points): Box {
  const box = wholeBoxes.get(points) ?? boxAround(points.x, points.y, EVERYWHERE);
  wholeBoxes.set(points, box);
  return box;
}

function union(ranges: Range[]): Range {
  return [Math.min(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))];
}

/** A range that a scale can use, even if the marks are absent or all alike. */
function usable([low, high]: Range): Range {
  if (!(low <= high)) return [0, 1];
  const margin = low === high ? Math.abs(low) / 100 || 1 : 0;
  return [low - margin, high + margin];
}

function lineBoxes({ lines = [] }: Figure, view: Range): Box[] {
  return lines.flatMap(({ x, y, lower = y, upper = y }) =>
    [y, lower, upper].map((values) => boxAround(x, values, view)),
  );
}

export function xDomain(figure: Figure): Range {
  const boxes = [...(figure.points ?? []).map(wholeBox), ...lineBoxes(figure, EVERYWHERE)];
  const domain = figure.x.domain ?? usable(union(boxes.map(({ x }) => x)));
  const isEmpty = boxes.every(({ x }) => x[0] > x[1]);
  return isEmpty && figure.x.type === "log" ? [1, 10] : domain;
}

/** Follows the points where there are any, so that the axis holds still while a curve changes. */
export function yDomain(figure: Figure, view?: Range): Range {
  if (figure.y.domain) return figure.y.domain;
  const boxInView = (points: Points): Box =>
    view
      ? boxAround(points.x, points.y, view, Math.ceil(points.x.length / ROWS_PER_FRAME))
      : wholeBox(points);
  const ofPoints = union((figure.points ?? []).map((points) => boxInView(points).y));
  if (ofPoints[0] < ofPoints[1]) return ofPoints;

  const ofLines = lineBoxes(figure, view ?? EVERYWHERE).map(({ y }) => y);
  const ofRules = (figure.rules ?? []).flatMap(({ y }): Range[] => (y === undefined ? [] : [[y, y]]));
  return usable(union([ofPoints, ...ofLines, ...ofRules]));
}
