// Two predictors: the surface as a heat map with contours.
import { create, formatBandwidth } from "kernreg/plot";
import { type NumericColumn, writeCsv } from "kernreg/table";
import { regress } from "kernreg/worker";
import { BandwidthSlider } from "../bandwidth-slider.js";
import { button, download } from "../page.js";
import { type Change, findColumn, type State, type Task, type View } from "../state.js";

import { HeatMap, type SurfaceFigure } from "./heat-map.js";
import "./surface.css";

interface Result extends SurfaceFigure {
  bandwidth: Record<string, number>;
  warnings: string[];
}

async function fitSurface(state: State, task: Task): Promise<Result> {
  const { predictors, y, weights } = state.columns;
  const [across, up, response] = [...predictors, y].map((name) => findColumn(state, name));
  const model = await regress({ [across.name]: across.values, [up.name]: up.values }, response.values, {
    adjust: Number(state.settings.adjust ?? 1),
    weights: weights === undefined ? undefined : findColumn(state, weights).values,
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
      ? "unlimited"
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
  private readonly slider: BandwidthSlider;
  private readonly notes = create("p", { className: "quiet" });
  private state?: State;
  private result?: Result;

  constructor(change: Change) {
    this.slider = new BandwidthSlider((adjust) => change({ settings: { ...this.state?.settings, adjust } }));
    const save = button(
      "Download surface (CSV)",
      () => this.result && download("surface.csv", toCsv(this.result)),
    );
    this.element.append(this.slider.element, this.notes, create("div", { className: "toolbar" }, save));
  }

  async show(state: State, task: Task): Promise<void> {
    const result = (this.result = await fitSurface(state, task));
    this.state = state;
    this.map.draw(result);
    this.slider.describe(describeBandwidths(result));
    this.notes.textContent = ["Dots are rows. The map is blank where none is near.", ...result.warnings].join(
      " ",
    );
  }

  sync({ settings }: State): void {
    this.slider.sync(settings);
  }
}

export function createSurfaceView(change: Change): View {
  return new SurfaceView(change);
}
