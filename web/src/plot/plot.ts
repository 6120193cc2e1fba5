import { least } from "d3-array";
import { select } from "d3-selection";
import { drawAxes } from "./axes.js";
import { type Pixel, trackCursor } from "./cursor.js";
import { attachStyledShadow, create } from "./dom.js";
import type { Color, Figure, Lens, Range } from "./figure.js";
import { layOut, type Layout } from "./layout.js";
import { drawLens, drawMarks } from "./marks.js";
import { PointLayer } from "./points.js";
import { describeFigure, drawCursor, drawLegend, drawTooltip, readLines } from "./readout.js";
import { PLOT_CSS, Theme } from "./theme.js";

/** Where the reader points, and the colour of the line nearest to that place. */
export interface Cursor {
  x: number;
  color?: Color;
}

export interface PlotOptions {
  /** Called as the pointer or the arrow keys move the cursor, and with `undefined` when it goes. */
  onCursor?(cursor: Cursor | undefined): void;
}

/** Points on a canvas under lines and axes in SVG. It follows its container's width and theme. */
export class Plot {
  /** @internal */
  readonly frame = create("div", { className: "frame", tabIndex: 0, role: "group" });
  /** @internal */
  readonly svg = select(this.frame).append("svg").attr("role", "img");
  /** @internal */
  readonly theme = new Theme(() => this.render());
  /** @internal */
  readonly points = new PointLayer(this.theme);
  /** @internal */
  figure?: Figure;
  /** @internal */
  layout?: Layout;

  private readonly host = create("div");
  /** @internal */
  readonly legend = create("ul", { className: "legend", hidden: true });
  private readonly tooltip = create("div", { className: "tooltip", role: "status" });
  private readonly clip = this.svg.append("clipPath").attr("id", "area").append("rect");
  private readonly axes = this.svg.append("g");
  private readonly clipped = this.svg.append("g").attr("clip-path", "url(#area)");
  private readonly marks = this.clipped.append("g");
  private readonly lensMarks = this.clipped.append("g").attr("class", "lens");
  private readonly cursorMarks = this.clipped.append("g").attr("class", "cursor");
  private readonly observer = new ResizeObserver(() => this.render());
  private view?: Range;
  private lens?: Lens;
  private cursorX?: number;

  constructor(
    container: Element | ShadowRoot,
    private readonly options: PlotOptions = {},
  ) {
    this.frame.ariaLabel = "Chart. The left and right arrow keys read its values.";
    this.frame.prepend(this.points.canvas);
    this.frame.append(this.tooltip);
    attachStyledShadow(this.host, PLOT_CSS).append(this.theme.element, this.legend, this.frame);
    container.append(this.host);

    this.observer.observe(this.frame);
    trackCursor(this.frame, { layout: () => this.layout, onMove: (pixel) => this.moveCursor(pixel) });
  }

  draw(figure: Figure): void {
    this.figure = figure;
    drawLegend(this.legend, figure);
    this.render();
  }

  /** Shows only this range of x, or with `undefined` all of it. */
  setView(view: Range | undefined): void {
    this.view = view;
    this.render();
  }

  setLens(lens: Lens | undefined): void {
    this.lens = lens;
    if (this.layout) drawLens(this.lensMarks, lens, this.layout);
  }

  dispose(): void {
    this.observer.disconnect();
    this.points.stop();
    this.host.remove();
  }

  private render(): void {
    const { figure, frame } = this;
    if (!figure || frame.clientWidth === 0) return;
    const em = parseFloat(getComputedStyle(frame).fontSize);
    const layout = layOut(figure, this.view, frame.clientWidth, frame.clientHeight, em);
    const { left, right, top, bottom } = layout;
    if (right <= left || bottom <= top) return;
    this.layout = layout;

    this.points.draw(figure.points ?? [], layout);
    this.svg.attr("aria-label", describeFigure(figure, layout));
    this.clip.attr("x", left).attr("y", top);
    this.clip.attr("width", right - left).attr("height", bottom - top);
    drawAxes(this.axes, figure, layout);
    drawMarks(this.marks, figure, layout);
    drawLens(this.lensMarks, this.lens, layout);
    this.renderCursor();
  }

  private renderCursor(): void {
    const { figure, layout, cursorX } = this;
    this.cursorMarks.selectChildren().remove();
    this.tooltip.replaceChildren();
    if (!figure || !layout || cursorX === undefined) return;
    const readings = readLines(figure, cursorX);
    if (readings.length === 0) return;
    drawCursor(this.cursorMarks, cursorX, readings, layout);
    drawTooltip(this.tooltip, cursorX, readings, layout);
  }

  private setCursor(cursor: Cursor | undefined): void {
    this.cursorX = cursor?.x;
    this.renderCursor();
    this.options.onCursor?.(cursor);
  }

  /** Snaps to a vertex of the nearest line, so that the tooltip shows values that were computed. */
  private moveCursor(pixel: Pixel | undefined): void {
    const { figure, layout } = this;
    if (!pixel || !figure || !layout) return this.setCursor(undefined);
    const [pixelX, pixelY] = pixel;
    const [from, to] = layout.x.domain;
    const x = Math.min(to, Math.max(from, layout.x.toValue(pixelX)));
    const readings = readLines(figure, x);
    const solid = readings.filter(({ line }) => line.stroke !== "dashed");
    const nearest =
      least(solid, ({ line, index }) => Math.abs(layout.y.toPixel(line.y[index]) - pixelY)) ?? readings.at(0);

    this.setCursor(nearest ? { x: nearest.line.x[nearest.index], color: nearest.line.color } : { x });
  }
}
