import { greatest, range } from "d3-array";
import { axisBottom, axisLeft } from "d3-axis";
import { scaleLinear } from "d3-scale";
import type { Selection } from "d3-selection";
import { line } from "d3-shape";
import { formatTimeTick } from "kernreg/plot";
import type { NumericColumn } from "kernreg/table";
import { contourLines, type Place } from "./contours.js";
import { axisScale, formatValue, MARGIN, type Placement, type SurfaceFigure } from "./figure.js";

/** What helps to read a heat map: labelled contours, axes and the key to its colours. */
export class Guides {
  constructor(
    private readonly marks: Selection<SVGGElement, unknown, null, undefined>,
    private readonly placement: Placement,
  ) {}

  clear(): void {
    this.marks.selectChildren().remove();
  }

  drawContours({ grid, response }: SurfaceFigure, levels: number[]): void {
    const lines = contourLines(grid, levels);
    const path = line(
      ([i]) => this.placement.toLeft(i),
      ([, j]) => this.placement.toTop(j),
    );
    for (const { places } of lines)
      this.marks.append("path").attr("class", "contour").attr("d", path(places));

    const labelled: Place[] = [];
    const [[left, right], [bottom, top]] = [this.placement.toLeft.range(), this.placement.toTop.range()];
    const roomAt = ([x, y]: Place): number =>
      Math.min(
        x - left,
        right - x,
        y - top,
        bottom - y,
        ...labelled.map(([p, q]) => Math.hypot(x - p, y - q) / 2),
      );
    for (const level of levels) {
      const longest = greatest(
        lines.filter((each) => each.level === level),
        ({ places }) => places.length,
      );
      const pixels = (longest?.places.slice(6, -6) ?? []).map(([i, j]): Place => [
        this.placement.toLeft(i),
        this.placement.toTop(j),
      ]);
      const place = greatest(pixels, roomAt);
      if (!place || roomAt(place) < 16) continue;
      labelled.push(place);
      const label = this.marks.append("text").attr("class", "level").text(formatValue(response, level));
      label.attr("x", place[0]).attr("y", place[1]);
    }
  }

  drawAxes({ grid, across, up }: SurfaceFigure): void {
    const [[left, right], [bottom, top]] = [this.placement.toLeft.range(), this.placement.toTop.range()];
    const xAxis = axisBottom(axisScale(across, grid.x, [left, right])).ticks(
      Math.max(2, (right - left) / 100),
    );
    const yAxis = axisLeft(axisScale(up, grid.y, [bottom, top])).ticks(6);
    if (across.type === "date") xAxis.tickFormat((time) => formatTimeTick(Number(time)));
    if (up.type === "date") yAxis.tickFormat((time) => formatTimeTick(Number(time)));
    this.marks.append("g").attr("transform", `translate(0,${bottom})`).call(xAxis.tickSizeOuter(0));
    this.marks.append("g").attr("transform", `translate(${left},0)`).call(yAxis.tickSizeOuter(0));
    this.addTitle(across.name, right, bottom + MARGIN.bottom - 4, "end");
    this.addTitle(up.name, 0, top - 10, "start");
  }

  drawKey(response: NumericColumn, colour: (value: number) => string, least: number, most: number): void {
    const [left, right] = this.placement.toLeft.range();
    const scale = scaleLinear([least, most], [right - Math.min(220, (right - left) / 2), right - 6]);
    const [from, to] = scale.range().map(Math.round);
    for (const x of range(from, to)) {
      const stripe = this.marks.append("rect").attr("fill", colour(scale.invert(x)));
      stripe.attr("x", x).attr("y", 18).attr("width", 1.5).attr("height", 8);
    }
    const axis = axisBottom<number>(scale)
      .ticks(3)
      .tickSize(3)
      .tickFormat((value) => formatValue(response, value));
    this.marks.append("g").attr("transform", "translate(0,26)").call(axis).select(".domain").remove();
    this.addTitle(response.name, to, 12, "end");
  }

  private addTitle(text: string, x: number, y: number, anchor: string): void {
    this.marks
      .append("text")
      .attr("class", "title")
      .attr("x", x)
      .attr("y", y)
      .attr("text-anchor", anchor)
      .text(text);
  }
}
