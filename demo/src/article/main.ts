import "kernreg/element";
import type { KernregPlot } from "kernreg/element";
import { drawChoice } from "./choice.js";
import { drawCurse } from "./curse.js";
import { evenly, inClumps, observe, slope, type Truth, truthLine, wave } from "./simulate.js";
import { drawTradeoff } from "./tradeoff.js";

const find = (id: string): KernregPlot => document.getElementById(id) as KernregPlot;

function fill(id: string, data: { x: number[]; y: number[] }, truth: Truth): void {
  Object.assign(find(id), { data, lines: [truthLine(truth)] });
}

/** A phrase in the text sets its figure's attributes, and is lit while the figure has them. */
function connectPhrase(button: HTMLElement): void {
  const { figure: id = "", ...attributes } = button.dataset;
  const figure = find(id);
  const entries = Object.entries(attributes) as [string, string][];
  const light = (): void => {
    const isLit = entries.every(([name, value]) => figure.getAttribute(name) === value);
    button.setAttribute("aria-pressed", String(isLit));
  };
  button.onclick = () => {
    for (const [name, value] of entries) figure.setAttribute(name, value);
    light();
  };
  figure.addEventListener("fit", light);
  light();
}

const sample = observe(wave, evenly(90), 0.4, 0.31);
for (const id of ["average", "kernels", "chosen"]) fill(id, sample, wave);
fill("boundary", observe(slope, evenly(70), 0.18, 0.52), slope);
fill("design", observe(slope, inClumps(110), 0.14, 0.73), slope);
document.querySelectorAll<HTMLElement>("button[data-figure]").forEach(connectPhrase);

drawTradeoff(find("tradeoff"));
drawChoice(find("choice"), sample);
drawCurse(find("curse"));
