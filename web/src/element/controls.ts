import { SECOND_ORDER_KERNELS } from "../input/kernel-names.js";
import { checkOption, oneOf } from "../input/options.js";
import { create } from "../plot/dom.js";
import { formatBandwidth } from "../plot/format.js";
import type { Curve } from "../smooth/types.js";

const KERNELS = SECOND_ORDER_KERNELS.filter((name) => name !== "quartic");
const DEGREES = ["constant", "line", "quadratic", "cubic"];

/** The reader's controls. They do nothing but set the host's attributes. */
export class Controls {
  readonly element = create("div", { className: "controls" });
  private readonly slider = create("input", { type: "range", min: "-3", max: "3", step: "0.05" });
  private readonly readout = create("span", { ariaHidden: "true" });
  private readonly kernel = create("select", {}, ...KERNELS.map((name) => new Option(name)));
  private readonly degree = create("select", {}, ...DEGREES.map((name, i) => new Option(name, `${i}`)));
  private readonly fields = {
    bandwidth: create("label", { className: "wide" }, "Bandwidth", this.slider, this.readout),
    kernel: create("label", {}, "Kernel", this.kernel),
    degree: create("label", {}, "Local fit", this.degree),
  };

  constructor(private readonly host: HTMLElement) {
    this.element.part.add("controls");
    this.element.append(...Object.values(this.fields));
    this.slider.oninput = () => host.setAttribute("adjust", (2 ** this.slider.valueAsNumber).toPrecision(3));
    this.kernel.onchange = () => host.setAttribute("kernel", this.kernel.value);
    this.degree.onchange = () => host.setAttribute("degree", this.degree.value);
    this.element.hidden = true;
  }

  show([curve]: Curve[]): void {
    const attribute = this.host.getAttribute("controls");
    const names = attribute === null ? [] : (attribute.trim() || "bandwidth").split(/\s+/);
    for (const name of names) checkOption("controls", name, oneOf(Object.keys(this.fields)));
    this.element.hidden = names.length === 0;
    for (const [name, field] of Object.entries(this.fields)) field.hidden = !names.includes(name);

    this.slider.valueAsNumber = Math.log2(Number(this.host.getAttribute("adjust") ?? 1));
    this.readout.textContent = this.slider.ariaValueText = formatBandwidth(curve.bandwidth, curve.temporal);
    this.kernel.value = curve.kernel;
    this.degree.value = String(curve.degree);
  }
}

export const ELEMENT_CSS = `
:host { display: block; font: var(--kernreg-font-size, 13px) / 1.35 var(--kernreg-font, system-ui, sans-serif); }
:host([hidden]), [hidden] { display: none !important; }
.controls { display: flex; flex-wrap: wrap; gap: 8px 24px; margin-top: 10px; }
label { display: flex; align-items: center; gap: 10px; font-weight: 600; }
.wide { flex: 1 1 16em; }
.wide span { min-width: 3.5em; font-weight: 400; font-variant-numeric: tabular-nums; }
input { flex: 1; min-width: 0; accent-color: var(--kernreg-color-1, #2b7bc4); }
select { padding: 4px; font: inherit; font-weight: 400; }
p { margin: 0; overflow-wrap: anywhere; }
[role="alert"]:not(:empty) { padding: 1em; border: 1px solid; border-radius: 4px; }
`;
