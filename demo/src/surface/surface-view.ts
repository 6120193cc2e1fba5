import { select } from "d3-selection";
import type { Grid } from "kernreg/multivariate";
import type { NumericColumn } from "kernreg/table";
import { type Control, regress } from "kernreg/worker";
import { HeatMap } from "./heat-map.js";
import "./surface.css";

export interface SurfaceData {
  /** Every column that could be the second predictor. */
  columns: NumericColumn[];
  x: NumericColumn;
  y: NumericColumn;
  weights?: NumericColumn;
}

async function fitSurface(
  { x, y, weights }: SurfaceData,
  second: NumericColumn,
  adjust: number,
  control: Control,
): Promise<{ grid: Grid; notes: string[] }> {
  const X = { [x.name]: x.values, [second.name]: second.values };
  const model = await regress(X, y.values, { adjust, weights: weights?.values, ...control });
  try {
    const grid = await model.grid({ x: x.name, y: second.name, points: [160, 100], signal: control.signal });
    const dropped =
      model.dropped > 0 ? `, leaving out ${model.dropped.toLocaleString()} with missing values` : "";
    const summary = `A local plane through ${model.n.toLocaleString()} rows${dropped}. Blank where no row is near.`;
    return { grid, notes: [summary, ...model.warnings] };
  } finally {
    model.dispose();
  }
}

/** Offers a second predictor, and shows the surface over both. */
export class SurfaceView {
  private readonly section = document.createElement("section");
  private readonly root = select(this.section).attr("class", "surface").property("hidden", true);
  private readonly controls = this.root.append("div").attr("class", "surface-controls");
  private readonly choice = document.createElement("select");
  private readonly choiceLabel = this.controls.append("label").text("Second predictor ");
  private readonly smoothing = this.controls.append("label").text("Surface smoothing ");
  private readonly slider = this.smoothing.append("input");
  private readonly progress = this.controls.append("progress").attr("aria-label", "Fitting the surface");
  private readonly figure = select(this.section.appendChild(document.createElement("div")));
  private readonly map = new HeatMap(this.figure.node() as Element);
  private readonly status = this.root.append("p").attr("class", "surface-status").attr("role", "status");
  private data?: SurfaceData;
  private candidates: NumericColumn[] = [];
  private running?: AbortController;

  constructor(container: Element) {
    container.append(this.section);
    this.choiceLabel.append(() => this.choice);
    // In doublings of the automatic bandwidths.
    this.slider.attr("type", "range").attr("min", -2).attr("max", 2).attr("step", 0.25).property("value", 0);
    this.controls.on("change", () => void this.refresh());
  }

  /** Keeps the chosen predictor if the new data have it. With `undefined`, or no third column, it hides. */
  setData(data: SurfaceData | undefined): void {
    const chosen = this.second()?.name;
    this.data = data;
    this.candidates = data?.columns.filter(({ name }) => name !== data.x.name && name !== data.y.name) ?? [];
    const names = this.candidates.map(({ name }) => name);
    this.choice.replaceChildren(...["None", ...names].map((name) => new Option(name)));
    this.choice.selectedIndex = chosen === undefined ? 0 : names.indexOf(chosen) + 1;
    this.root.property("hidden", names.length === 0);
    void this.refresh();
  }

  private second(): NumericColumn | undefined {
    return this.candidates[this.choice.selectedIndex - 1];
  }

  private async refresh(): Promise<void> {
    this.running?.abort();
    const { data } = this;
    const second = this.second();
    this.smoothing.property("hidden", !second);
    this.progress.property("hidden", !second).attr("value", null);
    this.figure.attr("aria-busy", Boolean(second));
    this.status.text("");
    if (!data || !second) {
      this.figure.property("hidden", true);
      return;
    }

    const { signal } = (this.running = new AbortController());
    const onProgress = (fraction: number): void => void this.progress.attr("value", fraction);
    try {
      const { grid, notes } = await fitSurface(data, second, 2 ** this.slider.property("valueAsNumber"), {
        signal,
        onProgress,
      });
      this.figure.property("hidden", false);
      this.map.draw({ grid, across: data.x, up: second, response: data.y });
      this.status.text(notes.join(" "));
    } catch (error) {
      if (signal.aborted) return;
      this.figure.property("hidden", true);
      this.status.text((error as Error).message);
    }
    this.progress.property("hidden", true);
    this.figure.attr("aria-busy", false);
  }
}
