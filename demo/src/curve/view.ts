// One predictor: rows, curves and bands, with the slider, zoom, pins and panels.
import type { Curve } from "kernreg";
import {
  create,
  curveFigure,
  describeBandwidths,
  enableZoom,
  followWithLens,
  formatBandwidth,
  latestOnly,
  type Line,
  Plot,
  type Range,
} from "kernreg/plot";
import { BandwidthSlider } from "../bandwidth-slider.js";
import { button } from "../page.js";
import type { Change, State, Task, View } from "../state.js";
import { runTask } from "../tasks.js";
import { createExports } from "./exports.js";
import { SettingsForm } from "./fields.js";
import { fitState, type Group, hasSameData, type Result } from "./fitting.js";
import { createPanels } from "./panels.js";

const DETAIL_POINTS = 401;

/** The curve on a grid across the view and a little beyond, so that zooming in shows more than longer segments. */
async function fitInView({ smoother, options, curve }: Group, [from, to]: Range, task: Task): Promise<Curve> {
  const first = Math.max(curve.x[0], from - (to - from) / 4);
  const last = Math.min(curve.x[curve.x.length - 1], to + (to - from) / 4);
  // A simultaneous band depends on the range that it covers, and `at` would fill the curve's gaps.
  const isSimultaneous = typeof options.interval === "object" && options.interval.kind === "simultaneous";
  const hasGap = curve.y.some((y, i) => Number.isNaN(y) && curve.x[i] >= first && curve.x[i] <= last);
  if (first >= last || isSimultaneous || hasGap) return curve;
  const count = Math.max(DETAIL_POINTS, curve.x.length);
  const at = Float64Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));
  return smoother.smooth({ ...options, points: undefined, at, ...task });
}

class CurveView implements View {
  readonly minPredictors = 1;
  readonly maxPredictors = 1;
  readonly element = create("div");
  readonly controls: HTMLElement;
  private readonly form: SettingsForm;
  private readonly plot: Plot = new Plot(this.element, {
    onCursor: followWithLens(
      () => this.plot,
      () => this.result?.groups ?? [],
    ),
  });
  private readonly zoom = enableZoom(this.plot, (view) => {
    this.view = view;
    this.refine(view);
  });
  private readonly slider = new BandwidthSlider((adjust) => this.form.set("adjust", adjust));
  private readonly warnings = create("p", { className: "quiet" });
  private readonly unpin = button("Clear pins", () => this.setPins([]));
  private readonly panels = createPanels();
  private readonly exports = createExports(this.plot, () => this.result as Result);
  private result?: Result;
  private view?: Range;
  private pins: Line[] = [];

  constructor(change: Change) {
    this.form = new SettingsForm((settings) => change({ settings }));
    this.controls = this.form.element;
    this.unpin.hidden = true;
    const tools = create(
      "div",
      {},
      button("Pin curve", () => this.pin()),
      this.unpin,
      button("+", () => this.zoom.scaleBy(2), "Zoom in"),
      button("−", () => this.zoom.scaleBy(0.5), "Zoom out"),
      button("Show all", this.zoom.reset),
    );
    this.element.append(
      this.slider.element,
      this.warnings,
      create("div", { className: "toolbar" }, tools, this.exports.buttons),
      this.exports.output,
      ...this.panels.map(({ element }) => element),
    );
  }

  async show(state: State, task: Task): Promise<void> {
    const isNewData = !hasSameData(state, this.result?.state);
    const result = await fitState(state, this.result, task);
    const curves = isNewData
      ? result.groups.map(({ curve }) => curve)
      : await this.curvesInView(result, task);
    this.result = result;
    if (isNewData) {
      this.pins = [];
      this.unpin.hidden = true;
      if (this.view) this.zoom.reset();
    }
    this.plot.setLens(undefined);
    this.draw(result, curves);
    this.slider.describe(describeBandwidths(result.groups.map(({ curve }) => curve)));
    this.warnings.textContent = [...new Set(result.groups.flatMap(({ curve }) => curve.warnings))].join(" ");
    this.exports.output.hidden = true;
    for (const panel of this.panels) panel.show(result);
  }

  sync({ settings }: State): void {
    this.form.sync(settings);
    this.slider.sync(settings);
  }

  private curvesInView({ groups }: Result, task: Task): Promise<Curve[]> {
    return Promise.all(groups.map((group) => (this.view ? fitInView(group, this.view, task) : group.curve)));
  }

  private readonly refine = latestOnly<unknown>(async () => {
    const { result } = this;
    if (!result) return;
    await runTask(async (task) => {
      const curves = await this.curvesInView(result, task);
      if (result === this.result) this.draw(result, curves);
    });
  });

  private draw({ groups, names, options }: Result, curves: Curve[]): void {
    const figure = curveFigure(
      groups.map(({ series }) => series),
      curves,
      names,
      options,
    );
    const lines = (figure.lines ?? []).map((line) => ({
      ...line,
      label: line.label ?? (this.pins.length > 0 ? "Current" : undefined),
    }));
    // The axis spans the whole curves, even while only the part in view is drawn.
    const ends = groups.flatMap(({ curve: { x } }) => [x[0], x[x.length - 1]]);
    const domain: Range = [Math.min(...ends), Math.max(...ends)];
    const x = { ...figure.x, domain: domain[0] < domain[1] ? domain : undefined };
    this.plot.draw({ ...figure, x, lines: [...lines, ...this.pins] });
  }

  private pin(): void {
    const { groups } = this.result as Result;
    const lines = groups.map(({ curve: { x, y, estimator, bandwidth }, series }): Line => {
      const label = `${series.name ?? "Pinned"}: ${estimator}, ${formatBandwidth(bandwidth, series.temporal)}`;
      const color = groups.length > 1 ? series.color : this.pins.length + 1;
      return { x, y, label, color, stroke: "dashed" };
    });
    this.setPins([...this.pins, ...lines]);
  }

  private setPins(pins: Line[]): void {
    this.pins = pins;
    this.unpin.hidden = pins.length === 0;
    this.refine(this.view);
  }
}

export function createCurveView(change: Change): View {
  return new CurveView(change);
}
