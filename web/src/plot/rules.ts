import { sort } from "d3-array";
import type { Group } from "./axes.js";
import type { Range, Rule } from "./figure.js";
import type { Layout } from "./layout.js";

const GAP = 5;

/** The width of an average letter, in ems. */
const LETTER = 0.58;

interface Marker {
  label: string;
  pixel: number;
  isLabelLeft: boolean;
  /** How far below the top the label starts. */
  depth: number;
}

/** The vertical rules in view. Their labels hang from the top, each on the first line where it has room. */
export function placeMarkers(
  rules: Rule[],
  { left, right, em, x }: Pick<Layout, "left" | "right" | "em" | "x">,
): Marker[] {
  const placed = rules.map(({ x: at = NaN, label = "" }) => ({ label, pixel: x.toPixel(at) }));
  const inView = placed.filter(({ pixel }) => pixel >= left && pixel <= right);
  /** Where each line of labels ends so far. */
  const ends: number[] = [];
  return sort(inView, ({ pixel }) => pixel).map(({ label, pixel }) => {
    const width = label.length * LETTER * em + GAP;
    const isLabelLeft = pixel + width > right && pixel - left > right - pixel;
    const span: Range = isLabelLeft ? [pixel - width, pixel] : [pixel, pixel + width];
    const free = ends.findIndex((end) => end < span[0]);
    const line = free < 0 ? ends.length : free;
    ends[line] = span[1];
    return { label, pixel, isLabelLeft, depth: 1.25 * em * line };
  });
}

export function drawRules(parent: Group, rules: Rule[], layout: Layout): void {
  const { left, right, top, bottom, em } = layout;
  const add = ([x1, x2]: Range, [y1, y2]: Range): Group => {
    const group = parent.append("g").attr("class", "rule");
    group.append("line").attr("x1", x1).attr("x2", x2).attr("y1", y1).attr("y2", y2);
    return group;
  };
  for (const { y = NaN, label = "" } of rules) {
    const pixel = layout.y.toPixel(y);
    if (!(pixel >= top && pixel <= bottom)) continue;
    const baseline = pixel < top + 1.4 * em ? pixel + 1.1 * em : pixel - 0.4 * em;
    add([left, right], [pixel, pixel])
      .append("text")
      .attr("x", left + GAP)
      .attr("y", baseline)
      .text(label);
  }
  // From the right, so that a label lies over the rules that it reaches across.
  for (const { label, pixel, isLabelLeft, depth } of placeMarkers(rules, layout).reverse()) {
    add([pixel, pixel], [top + depth, bottom])
      .append("text")
      .attr("x", pixel + (isLabelLeft ? -GAP : GAP))
      .attr("y", top + depth + 0.9 * em)
      .attr("text-anchor", isLabelLeft ? "end" : "start")
      .text(label);
  }
}
