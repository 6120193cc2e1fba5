import { create as createSvg, select, type Selection } from "d3-selection";
import { toHex, toRgba } from "./color.js";
import { create, textWidth } from "./dom.js";
import { legendLines } from "./figure.js";
import type { Layout } from "./layout.js";
import type { Plot } from "./plot.js";

export interface ExportOptions {
  title?: string;
  /** Lines under the figure, such as the source of the data. */
  note?: string;
}

type Parent = Selection<SVGGElement, undefined, null, undefined>;

const MARGIN = 20;
const LINE_HEIGHT = 20;
const LINE_STYLES = ["stroke-width", "stroke-dasharray", "stroke-linejoin", "stroke-linecap"];
const TEXT_STYLES = ["font-weight", "stroke-width", "stroke-linejoin", "paint-order"];
const SHAPES = "path, line, circle, text, tspan";

/** As a hexadecimal colour and an opacity, since drawing programs do not know the newer notations of CSS. */
function setPaint(element: Element | null, property: string, color: string, opacity = 1): void {
  if (color === "none") return element?.setAttribute(property, color);
  const rgba = toRgba(color);
  element?.setAttribute(property, toHex(rgba));
  element?.setAttribute(`${property}-opacity`, ((opacity * rgba[3]) / 255).toFixed(2));
}

/** A copy of the axes and lines with their styles as attributes, which drawing programs read. */
function copyMarks(source: SVGSVGElement): Node[] {
  const copy = source.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll(SHAPES);
  source.querySelectorAll(SHAPES).forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const property of ["fill", "stroke"] as const) {
      const color = style[property].replace(/currentcolor/gi, style.color);
      setPaint(copies[i], property, color, Number(style[`${property}Opacity`]));
    }
    for (const name of element.textContent ? TEXT_STYLES : LINE_STYLES) {
      copies[i].setAttribute(name, style.getPropertyValue(name));
    }
  });
  select(copy).selectAll("[style]").attr("style", null);
  select(copy).selectAll(".cursor, .lens").remove();
  return [...copy.childNodes];
}

/** Dots stay shapes; a shaded density is a picture. */
function addPoints(parent: Parent, { points }: Plot, { left, right, top, bottom }: Layout): void {
  if (!points.dots) {
    const image = parent.append("image").attr("href", points.canvas.toDataURL());
    image.attr("x", left).attr("y", top);
    image.attr("width", right - left).attr("height", bottom - top);
    return;
  }
  const { radius, opacity, series } = points.dots;
  for (const { color, centers } of series) {
    parent
      .append("g")
      .attr("clip-path", "url(#area)")
      .call((group) => setPaint(group.node(), "fill", color, opacity))
      .selectAll("circle")
      .data(centers)
      .join("circle")
      .attr("cx", ([x]) => x.toFixed(2))
      .attr("cy", ([, y]) => y.toFixed(2))
      .attr("r", radius.toFixed(2));
  }
}

/** Places the legend's entries where the page has flowed them, and returns its height. */
function addLegend(parent: Parent, plot: Plot): number {
  const origin = plot.legend.getBoundingClientRect();
  const lines = plot.figure && !plot.legend.hidden ? legendLines(plot.figure) : [];
  lines.forEach(({ label = "", color, stroke }, i) => {
    const { x, y } = plot.legend.children[i].getBoundingClientRect();
    const entry = parent.append("g").attr("transform", `translate(${x - origin.x},${y - origin.y + 9})`);
    const swatch = entry.append("line").attr("x2", 16);
    setPaint(swatch.node(), "stroke", plot.theme.resolve(color));
    swatch.attr("stroke-width", 3).attr("stroke-dasharray", stroke === "dashed" ? "5 3" : null);
    entry.append("text").attr("x", 22).attr("dy", "0.35em").text(label);
  });
  return lines.length > 0 ? origin.height + 8 : 0;
}

/** Adds text wrapped to `width`, and returns its height. */
function addParagraph(parent: Parent, text: string, font: string, width: number): number {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  parent
    .selectAll("text")
    .data(lines)
    .join("text")
    .attr("y", (_, i) => (i + 0.75) * LINE_HEIGHT)
    .text(String);
  return lines.length > 0 ? lines.length * LINE_HEIGHT + 8 : 0;
}

/** The plot as it stands, as a self-contained SVG document. */
export function toSvg(plot: Plot, { title = "", note = "" }: ExportOptions = {}): string {
  const { layout, theme } = plot;
  if (!layout) throw new Error("The plot has not been drawn yet.");
  const { fontFamily, fontSize } = getComputedStyle(plot.frame);
  const svg = createSvg("svg").attr("font-family", fontFamily).attr("font-size", fontSize);
  // Or librsvg would drop the space between a name and its value.
  svg.attr("xml:space", "preserve");
  setPaint(svg.node(), "fill", theme.resolve("ink"));
  svg.append("desc").text(plot.svg.attr("aria-label"));
  setPaint(svg.append("rect").attr("width", "100%").attr("height", "100%").node(), "fill", theme.paper());

  let top = MARGIN;
  const nextBlock = (): Parent => svg.append("g").attr("transform", `translate(${MARGIN},${top})`);
  const heading = nextBlock().attr("font-size", 17).attr("font-weight", 700);
  top += addParagraph(heading, title, `700 17px ${fontFamily}`, layout.width);
  top += addLegend(nextBlock(), plot);

  const body = nextBlock();
  addPoints(body, plot, layout);
  body.node()?.append(...copyMarks(plot.svg.node() as SVGSVGElement));
  top += layout.height + 4;

  for (const text of [plot.figure?.key ?? "", ...note.split("\n")].filter(Boolean)) {
    const footer = nextBlock().attr("font-size", 12);
    setPaint(footer.node(), "fill", theme.resolve("muted"));
    top += addParagraph(footer, text, `12px ${fontFamily}`, layout.width) - 8;
  }

  const [width, height] = [layout.width + 2 * MARGIN, Math.ceil(top + MARGIN)];
  svg.attr("width", width).attr("height", height).attr("viewBox", `0 0 ${width} ${height}`);
  return new XMLSerializer().serializeToString(svg.node() as SVGSVGElement);
}

/** The same as a PNG of twice the size. */
export async function toPng(plot: Plot, options?: ExportOptions): Promise<Blob> {
  const image = create("img", { src: `data:image/svg+xml,${encodeURIComponent(toSvg(plot, options))}` });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
