import { create, type Settings } from "kernreg/plot";

/** The setting `adjust`, as a slider that moves in doublings, beside the bandwidth that results. */
export class BandwidthSlider {
  readonly element: HTMLElement;
  private readonly input = create("input", {
    id: "adjust",
    type: "range",
    min: "-4",
    max: "4",
    step: "0.05",
  });
  private readonly readout = create("output", { ariaLive: "off" });

  constructor(onAdjust: (adjust: string) => void) {
    const { input, readout } = this;
    input.oninput = () => onAdjust(String(Number((2 ** input.valueAsNumber).toPrecision(3))));
    const label = create("label", { htmlFor: input.id }, "Bandwidth");
    this.element = create("div", { className: "slider" }, label, input, readout);
  }

  describe(bandwidth: string): void {
    this.readout.value = this.input.ariaValueText = bandwidth;
  }

  sync({ adjust = "1" }: Settings): void {
    this.input.valueAsNumber = Math.log2(Number(adjust));
  }
}
