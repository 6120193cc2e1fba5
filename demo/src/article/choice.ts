import { selectBandwidth } from "kernreg";
import type { KernregPlot } from "kernreg/element";
import { plotsIn } from "./parts.js";

/** Draws the cross-validation score under a figure, and marks the bandwidth of each of its fits. */
export function drawChoice(figure: HTMLElement, data: { x: number[]; y: number[] }): void {
  const [plot] = plotsIn(figure);
  const element = figure.querySelector("kernreg-plot") as KernregPlot;
  const { profile, bandwidth } = selectBandwidth(data.x, data.y, { method: "cv" });
  const draw = (chosen: number): void =>
    plot.draw({
      x: { label: "Bandwidth", type: "log" },
      y: { label: "Mean squared miss" },
      lines: [{ x: profile?.bandwidth ?? [], y: profile?.criterion ?? [], color: 1 }],
      rules: [{ x: chosen, label: "Curve above" }],
    });
  draw(bandwidth);
  element.addEventListener("fit", () => draw(element.curves[0].bandwidth));
}
