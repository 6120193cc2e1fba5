import { KernregPlot } from "./kernreg-plot.js";

export type { Colors } from "./colors.js";
export type { Data } from "./data.js";
export type { ExtraLine } from "./figure.js";
export { KernregPlot };

declare global {
  interface HTMLElementTagNameMap {
    "kernreg-plot": KernregPlot;
  }
}

// A server has no registry, and a page may load the script twice.
if (globalThis.customElements && !customElements.get("kernreg-plot")) {
  customElements.define("kernreg-plot", KernregPlot);
}
