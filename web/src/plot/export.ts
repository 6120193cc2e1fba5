import { create as createSvg, select, type Selection } from "d3-selection";
import { create } from "./dom.js";
import { legendLines } from "./figure.js";
import type { Layout } from "./layout.js";
import type { Plot } from "./plot.js";

export interface ExportOptions {
  title?: string;
  /** A line under the figure, such as the source of the data. */
  note?: string;
}

type Parent = Selection<SVGGElement, undefined, null, undefined>;

const MARGIN = 20;
const LINE_HEIGHT = 20;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"];

/** A copy of the axes and lines with their styles as attributes, which drawing programs read. */
function copyMarks(source: SVGSVGElement): Node[] {
  const copy = source.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("path, line, text");
  source.querySelectorAll("path, line, text").forEach((element, i) => {
    const style = getComputedStyle(element);
    const names = element.tagName === "text" ? ["fill", "font-weight"] : [...PAINT, "stroke-linejoin"];
    for (const name of names) copies[i].setAttribute(name, style.getPropertyValue(name));
    copies[i].removeAttribute("style");
  });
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
      .attr("fill", color)
      .attr("fill-opacity", opacity)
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
  const lines = plot.figure ? legendLines(plot.figure) : [];
  lines.forEach(({ label = "", color, stroke }, i) => {
    const { x, y } = plot.legend.children[i].getBoundingClientRect();
    const entry = parent.append("g").attr("transform", `translate(${x - origin.x},${y - origin.y + 9})`);
    const swatch = entry.append("line").attr("x2", 16).attr("stroke", plot.theme.resolve(color));
    swatch.attr("stroke-width", 3).attr("stroke-dasharray", stroke === "dashed" ? "5 3" : null);
    entry.append("text").attr("x", 22).attr("dy", "0.35em").text(label);
  });
  return lines.length > 0 ? origin.height + 8 : 0;
}

/** Adds text wrapped to `width`, and returns its height. */
function addParagraph(parent: Parent, text: string, font: string, width: number): number {
  const ruler = create("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = font;
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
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
  svg.attr("fill", theme.resolve("ink")).append("desc").text(plot.svg.attr("aria-label"));
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", theme.resolve("paper"));

  let top = MARGIN;
  const nextBlock = (): Parent => svg.append("g").attr("transform", `translate(${MARGIN},${top})`);
  const heading = nextBlock().attr("font-size", 17).attr("font-weight", 700);
  top += addParagraph(heading, title, `700 17px ${fontFamily}`, layout.width);
  top += addLegend(nextBlock(), plot);

  const body = nextBlock();
  addPoints(body, plot, layout);
  body.node()?.append(...copyMarks(plot.svg.node() as SVGSVGElement));
  top += layout.height + 4;

  const footer = nextBlock().attr("font-size", 12).attr("fill", theme.resolve("muted"));
  top += addParagraph(footer, note, `12px ${fontFamily}`, layout.width);

  const [width, height] = [layout.width + 2 * MARGIN, Math.ceil(top + MARGIN / 2)];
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
