import { extent, range } from "d3-array";
import { scaleLinear, scaleSequential } from "d3-scale";
import { interpolateViridis } from "d3-scale-chromatic";
import { pointer, select } from "d3-selection";
import { create } from "kernreg/plot";
import type { Place } from "./contours.js";
import { axisScale, formatValue, MARGIN, type SurfaceFigure } from "./figure.js";
import { Guides } from "./guides.js";

const MOST_DOTS = 3000;
const KEY_STEPS: Record<string, Place> = {
  ArrowLeft: [-2, 0],
  ArrowRight: [2, 0],
  ArrowUp: [0, 2],
  ArrowDown: [0, -2],
};

/** A surface as colours with contours, blank where it is NaN. The pointer and the arrow keys read it. */
export class HeatMap {
  private readonly box = create("div");
  private readonly frame = select(this.box)
    .attr("class", "heat-map")
    .attr("tabindex", 0)
    .attr("role", "group");
  private readonly canvas = this.box.appendChild(create("canvas"));
  private readonly svg = this.frame.append("svg").attr("role", "img");
  /** From grid steps to pixels. */
  private readonly toLeft = scaleLinear();
  private readonly toTop = scaleLinear();
  private readonly guides = new Guides(this.svg.append("g"), { toLeft: this.toLeft, toTop: this.toTop });
  private readonly cursorMark = this.svg.append("circle").attr("class", "cursor");
  private readonly readout = create("p", {
    className: "heat-map-readout",
    role: "status",
  });
  private figure?: SurfaceFigure;
  private cursor?: Place;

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
    this.guides.clear();
    this.guides.drawContours(this.figure, levels);
    this.guides.drawAxes(this.figure);
    this.guides.drawKey(response, colour, least, most);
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
