// Two predictors: the surface as a heat map with contours.
import { create, formatBandwidth } from "kernreg/plot";
import { type NumericColumn, writeCsv } from "kernreg/table";
import { regress } from "kernreg/worker";
import { button, download } from "../page.js";
import type { Change, State, Task, View } from "../state.js";
import { HeatMap, type SurfaceFigure } from "./heat-map.js";
import "./surface.css";

interface Result extends SurfaceFigure {
  bandwidth: Record<string, number>;
  warnings: string[];
}

function numericColumn({ source }: State, name: string): NumericColumn {
  const column = source.table.columns.find((each) => each.name === name);
  if (!column || column.type === "text") throw new Error(`“${name}” holds neither numbers nor dates.`);
  return column;
}

async function fitSurface(state: State, task: Task): Promise<Result> {
  const { predictors, y, weights } = state.columns;
  const [across, up, response] = [...predictors, y].map((name) => numericColumn(state, name));
  const model = await regress({ [across.name]: across.values, [up.name]: up.values }, response.values, {
    adjust: Number(state.settings.adjust ?? 1),
    weights: weights === undefined ? undefined : numericColumn(state, weights).values,
    ...task,
  });
  try {
    const grid = await model.grid({ x: across.name, y: up.name, points: [160, 100], ...task });
    return { grid, across, up, response, bandwidth: model.bandwidth, warnings: model.warnings };
  } finally {
    model.dispose();
  }
}

function describeBandwidths({ grid, across, up, bandwidth }: Result): string {
  const describe = ({ name, type }: NumericColumn, axis: Float64Array): string =>
    bandwidth[name] > 10 * (axis[axis.length - 1] - axis[0])
      ? "straight"
      : formatBandwidth(bandwidth[name], type === "date");
  return `${describe(across, grid.x)} across, ${describe(up, grid.y)} up`;
}

function toCsv({ grid: { x, y, values, width }, across, up, response }: Result): Blob {
  const columns = [
    { ...across, values: values.map((_, index) => x[index % width]) },
    { ...up, values: values.map((_, index) => y[Math.floor(index / width)]) },
    { ...response, values },
  ];
  return new Blob([writeCsv({ columns })], { type: "text/csv" });
}

class SurfaceView implements View {
  readonly minPredictors = 2;
  readonly maxPredictors = 2;
  readonly element = create("div");
  private readonly map = new HeatMap(this.element);
  // In doublings of the automatic bandwidths.
  private readonly slider = create("input", {
    id: "surface-adjust",
    type: "range",
    min: "-4",
    max: "4",
    step: "0.05",
  });
  private readonly readout = create("output", { ariaLive: "off" });
  private readonly notes = create("p", { className: "quiet" });
  private state?: State;
  private result?: Result;

  constructor(change: Change) {
    this.slider.oninput = () => {
      const adjust = String(Number((2 ** this.slider.valueAsNumber).toPrecision(3)));
      change({ settings: { ...this.state?.settings, adjust } });
    };
    const label = create("label", { htmlFor: this.slider.id }, "Bandwidth");
    const save = button(
      "Download surface (CSV)",
      () => this.result && download("surface.csv", toCsv(this.result)),
    );
    this.element.append(
      create("div", { className: "slider" }, label, this.slider, this.readout),
      this.notes,
      create("div", { className: "toolbar" }, save),
    );
  }

  async show(state: State, task: Task): Promise<void> {
    const result = (this.result = await fitSurface(state, task));
    this.state = state;
    this.map.draw(result);
    this.readout.value = this.slider.ariaValueText = describeBandwidths(result);
    this.notes.textContent = ["Dots are rows. The map is blank where none is near.", ...result.warnings].join(
      " ",
    );
  }

  sync({ settings }: State): void {
    this.slider.valueAsNumber = Math.log2(Number(settings.adjust ?? 1));
  }
}

export function createSurfaceView(change: Change): View {
  return new SurfaceView(change);
}
