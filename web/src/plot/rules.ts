import { sort } from "d3-array";
import type { Group } from "./axes.js";
import type { Range, Rule } from "./figure.js";
import type { Layout } from "./layout.js";

const GAP = 5;

/** The labels of vertical rules hang from the top, each on the first line where it has room. */
export function drawRules(parent: Group, rules: Rule[], layout: Layout): void {
  const { left, right, top, bottom, em } = layout;
  const taken: Range[][] = [];
  for (const { x, y = NaN, label = "" } of sort(rules, (rule) => rule.x)) {
    const [x1, x2] = x === undefined ? [left, right] : [x, x].map(layout.x.toPixel);
    const [y1, y2] = x === undefined ? [y, y].map(layout.y.toPixel) : [top, bottom];
    if (!(x1 >= left && x1 <= right && y1 >= top && y1 <= bottom)) continue;
    const group = parent.append("g").attr("class", "rule");
    group.append("line").attr("x1", x1).attr("x2", x2).attr("y1", y1).attr("y2", y2);
    const text = group.append("text").text(label);
    if (x === undefined) {
      text.attr("x", left + GAP).attr("y", y1 - 0.4 * em < top + em ? y1 + 1.1 * em : y1 - 0.4 * em);
      continue;
    }
    const width = text.node()?.getComputedTextLength() ?? 0;
    const start = x1 + GAP + width <= right ? x1 + GAP : Math.max(left, x1 - GAP - width);
    const isFree = (spans: Range[]): boolean => spans.every(([from, to]) => start > to + GAP || start + width < from - GAP);
    let line = taken.findIndex(isFree);
    if (line < 0) line = taken.push([]) - 1;
    taken[line].push([start, start + width]);
    text.attr("x", start).attr("y", top + (1 + 1.25 * line) * em);
  }
}
