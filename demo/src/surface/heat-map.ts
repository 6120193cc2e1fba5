import { extent, greatest, range } from "d3-array";
import { axisBottom, axisLeft } from "d3-axis";
import { format } from "d3-format";
import { type ScaleLinear, scaleLinear, scaleSequential, type ScaleTime, scaleUtc } from "d3-scale";
import { interpolateViridis } from "d3-scale-chromatic";
import { pointer, select } from "d3-selection";
import { line } from "d3-shape";
import { utcFormat } from "d3-time-format";
import type { Grid } from "kernreg/multivariate";
import { formatTimeTick } from "kernreg/plot";
import type { NumericColumn } from "kernreg/table";
import { contourLines, type Place } from "./contours.js";

export interface SurfaceFigure {
  grid: Grid;
  across: NumericColumn;
  up: NumericColumn;
  response: NumericColumn;
}

const MARGIN = { top: 52, right: 14, bottom: 42, left: 62 };
const MOST_DOTS = 3000;
const KEY_STEPS: Record<string, Place> = {
  ArrowLeft: [-2, 0],
  ArrowRight: [2, 0],
  ArrowUp: [0, 2],
  ArrowDown: [0, -2],
};

function axisScale(
  { type }: NumericColumn,
  values: Float64Array,
  pixels: number[],
): ScaleLinear<number, number> | ScaleTime<number, number> {
  const domain = [values[0], values[values.length - 1]];
  return type === "date" ? scaleUtc(domain, pixels) : scaleLinear(domain, pixels);
}

function formatValue({ type }: NumericColumn, value: number): string {
  if (type === "date") return utcFormat("%-d %b %Y")(new Date(value));
  return format(Math.abs(value) >= 1000 && Math.abs(value) < 1e9 ? ".0f" : ".4~g")(value);
}

/** A surface as colours with contours, blank where it is NaN. The pointer and the arrow keys read it. */
export class HeatMap {
  private readonly box = document.createElement("div");
  private readonly frame = select(this.box)
    .attr("class", "heat-map")
    .attr("tabindex", 0)
    .attr("role", "group");
  private readonly canvas = this.box.appendChild(document.createElement("canvas"));
  private readonly svg = this.frame.append("svg").attr("role", "img");
  private readonly marks = this.svg.append("g");
  private readonly cursorMark = this.svg.append("circle").attr("class", "cursor");
  private readonly readout = Object.assign(document.createElement("p"), {
    className: "heat-map-readout",
    role: "status",
  });
  private figure?: SurfaceFigure;
  private cursor?: Place;
  /** From grid steps to pixels. */
  private readonly toLeft = scaleLinear();
  private readonly toTop = scaleLinear();

  constructor(container: Element) {
    container.append(this.box, this.readout);
    new ResizeObserver(() => this.render()).observe(this.box);
    this.frame
      .attr("aria-label", "Heat map. The arrow keys read its values.")
      .on("pointermove pointerdown", (event: PointerEvent) => {
        const [left, top] = pointer(event);
        this.moveCursor([this.toLeft.invert(left), this.toTop.invert(top)]);
      })
      .on("blur mouseleave", () => this.moveCursor(undefined))
      .on("keydown", (event: KeyboardEvent) => this.handleKey(event));
  }

  draw(figure: SurfaceFigure): void {
    this.figure = figure;
    this.render();
  }

  private render(): void {
    const { clientWidth: width, clientHeight: height } = this.box;
    if (!this.figure || width === 0) return;
    const { grid, across, up, response } = this.figure;
    this.toLeft.domain([0, grid.width - 1]).range([MARGIN.left, width - MARGIN.right]);
    this.toTop.domain([0, grid.height - 1]).range([height - MARGIN.bottom, MARGIN.top]);
    const [least = 0, most = 0] = extent(grid.values);
    const colour = scaleSequential([least, most], interpolateViridis);
    const levels = least < most ? scaleLinear([least, most], [0, 1]).ticks(8) : [];

    this.paint(this.figure, colour, width, height);
    this.marks.selectChildren().remove();
    this.drawContours(this.figure, levels);
    this.drawAxes(this.figure);
    this.drawKey(response, colour, least, most);
    const [from, to] = [least, most].map((value) => formatValue(response, value));
    this.svg.attr("aria-label", `${response.name} by ${across.name} and ${up.name}, from ${from} to ${to}`);
    this.moveCursor(undefined);
  }

  private paint(
    { grid, across, up, response }: SurfaceFigure,
    colour: (value: number) => string,
    width: number,
    height: number,
  ): void {
    const ratio = devicePixelRatio;
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    const context = this.canvas.getContext("2d");
    if (!context) return;
    // Cells meet on whole pixels, or their seams would show.
    const edges = (count: number, toPixel: (step: number) => number): number[] =>
      range(count + 1).map((k) => Math.round(ratio * toPixel(Math.min(count - 1, Math.max(0, k - 0.5)))));
    const [lefts, tops] = [edges(grid.width, this.toLeft), edges(grid.height, this.toTop)];
    grid.values.forEach((value, index) => {
      if (Number.isNaN(value)) return;
      const [i, j] = [index % grid.width, Math.floor(index / grid.width)];
      context.fillStyle = colour(value);
      context.fillRect(lefts[i], tops[j], lefts[i + 1] - lefts[i], tops[j + 1] - tops[j]);
    });

    const x = axisScale(across, grid.x, this.toLeft.range());
    const y = axisScale(up, grid.y, this.toTop.range());
    context.scale(ratio, ratio);
    context.fillStyle = "rgb(0 0 0 / 0.3)";
    for (const row of range(0, across.values.length, Math.ceil(across.values.length / MOST_DOTS))) {
      if (!Number.isNaN(response.values[row]))
        context.fillRect(x(across.values[row]) - 1, y(up.values[row]) - 1, 2, 2);
    }
  }

  private drawContours({ grid, response }: SurfaceFigure, levels: number[]): void {
    const lines = contourLines(grid, levels);
    const path = line(
      ([i]) => this.toLeft(i),
      ([, j]) => this.toTop(j),
    );
    for (const { places } of lines)
      this.marks.append("path").attr("class", "contour").attr("d", path(places));

    const labelled: Place[] = [];
    const [[left, right], [bottom, top]] = [this.toLeft.range(), this.toTop.range()];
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
        this.toLeft(i),
        this.toTop(j),
      ]);
      const place = greatest(pixels, roomAt);
      if (!place || roomAt(place) < 16) continue;
      labelled.push(place);
      const label = this.marks.append("text").attr("class", "level").text(formatValue(response, level));
      label.attr("x", place[0]).attr("y", place[1]);
    }
  }

  private drawAxes({ grid, across, up }: SurfaceFigure): void {
    const [[left, right], [bottom, top]] = [this.toLeft.range(), this.toTop.range()];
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

  private drawKey(
    response: NumericColumn,
    colour: (value: number) => string,
    least: number,
    most: number,
  ): void {
    const [left, right] = this.toLeft.range();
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

  private moveCursor(place: Place | undefined): void {
    this.cursorMark.attr("r", place && this.figure ? 5 : 0);
    this.readout.textContent = "";
    this.cursor = undefined;
    if (!place || !this.figure) return;
    const { grid, across, up, response } = this.figure;
    const [i, j] = [grid.width, grid.height].map((count, axis) =>
      Math.min(count - 1, Math.max(0, Math.round(place[axis]))),
    );
    this.cursor = [i, j];
    this.cursorMark.attr("cx", this.toLeft(i)).attr("cy", this.toTop(j));
    const value = grid.values[j * grid.width + i];
    const where = `${across.name} ${formatValue(across, grid.x[i])}, ${up.name} ${formatValue(up, grid.y[j])}`;
    this.readout.textContent = `${where}: ${Number.isNaN(value) ? "no rows near" : `${response.name} ${formatValue(response, value)}`}`;
  }

  private handleKey(event: KeyboardEvent): void {
    if (!this.figure || !Object.hasOwn(KEY_STEPS, event.key)) return;
    event.preventDefault();
    const [i, j] = this.cursor ?? [this.figure.grid.width / 2, this.figure.grid.height / 2];
    this.moveCursor([i + KEY_STEPS[event.key][0], j + KEY_STEPS[event.key][1]]);
  }
}
