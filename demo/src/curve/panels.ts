// The folding panels under the figure. Each computes only while it is open.
import { type BandwidthOptions, type CurveOptions, type Estimator, estimators } from "kernreg";
import {
  create,
  curveFigure,
  type Figure,
  latestOnly,
  type Line,
  Plot,
  type Points,
  type Rule,
} from "kernreg/plot";
import type { Task } from "../state.js";
import { runTask } from "../tasks.js";
import { SELECTORS } from "./fields.js";
import type { Result } from "./fitting.js";

type Compute = (result: Result, task: Task) => Promise<{ figure: Figure; note: string }>;

const DAY = 86_400_000;
const MOST_RESIDUALS = 10_000;
const SETTLE_MS = 120;

function withoutOutput(options: CurveOptions): CurveOptions {
  return { ...options, interval: undefined, points: undefined };
}

const criterion: Compute = async ({ groups, options, names }, task) => {
  const { kernel, degree, family, robust, boundary, correlation } = options;
  const hasNoProfile =
    !estimators[groups[0].curve.estimator as Estimator].methods.includes("selectBandwidth");
  const chosen = String(options.bandwidth);
  const method = /cv$|^bootstrap$/.test(chosen) ? chosen : "aicc";
  const estimator = hasNoProfile ? undefined : options.estimator;
  const request = {
    method,
    estimator,
    kernel,
    degree,
    family,
    robust,
    boundary,
    correlation,
  } as BandwidthOptions;
  const unit = groups[0].series.temporal ? DAY : 1;

  const lines: Line[] = [];
  for (const { series, smoother } of groups) {
    const { profile } = await smoother.selectBandwidth({ ...request, ...task });
    const x = profile?.bandwidth.map((bandwidth) => bandwidth / unit) ?? [];
    lines.push({ x, y: profile?.criterion ?? [], color: series.color, label: series.name });
  }
  const rules: Rule[] = groups.map(({ curve, series }) => ({
    x: curve.bandwidth / unit,
    label: groups.length > 1 ? "" : (series.name ?? "In use"),
  }));
  const x = { label: `Bandwidth, in ${unit === DAY ? "days" : `units of ${names.x}`}`, type: "log" } as const;
  return {
    figure: { x, y: { label: SELECTORS[method] }, lines, rules: hasNoProfile ? [] : rules },
    note: hasNoProfile
      ? "Lower is better. This curve has no single bandwidth, so this scores a local line."
      : "Lower is better. A dotted line marks the bandwidth in use.",
  };
};

const residuals: Compute = async ({ groups, options, names }, task) => {
  const points: Points[] = [];
  const notes: string[] = [];
  for (const { series, smoother } of groups) {
    const step = Math.ceil(series.x.length / MOST_RESIDUALS);
    const rows = Array.from({ length: Math.ceil(series.x.length / step) }, (_, i) => i * step).filter(
      (row) => !Number.isNaN(series.x[row]),
    );
    const at = Float64Array.from(rows, (row) => series.x[row]);
    const fitted = await smoother.smooth({ ...withoutOutput(options), derivative: 0, at, ...task });
    points.push({ x: at, y: fitted.y.map((value, i) => series.y[rows[i]] - value), color: series.color });

    const { df, sigma, r2 } = await smoother.diagnose({ ...withoutOutput(options), ...task });
    const facts = `${df.toFixed(1)} degrees of freedom, noise ${sigma.toPrecision(3)}, R² ${r2.toFixed(2)}`;
    notes.push(
      `${series.name ? `${series.name}: ` : ""}${facts}${step > 1 ? `; one row in ${step} is drawn` : ""}.`,
    );
  }
  const x = { label: names.x, type: groups[0].series.temporal ? "time" : "linear" } as const;
  return { figure: { x, y: { label: "Row minus curve" }, points, rules: [{ y: 0 }] }, note: notes.join(" ") };
};

const slope: Compute = async ({ groups, options, names }, task) => {
  const { series, curve } = groups[0];
  if (curve.degree === 0 && curve.estimator !== "gasser-muller") {
    return {
      figure: { x: {}, y: {} },
      note: "A weighted average has no slope. Choose another estimator or degree.",
    };
  }
  const isLong = curve.x[curve.x.length - 1] - curve.x[0] > 1000 * DAY;
  const isPrediction = typeof options.interval === "object" && options.interval.kind === "prediction";
  const request: CurveOptions = {
    ...options,
    derivative: 1,
    degree: curve.estimator === "local-polynomial" ? curve.degree : undefined,
    per: series.temporal && isLong ? "year" : undefined,
    interval: isPrediction ? undefined : options.interval,
  };
  const curves = [];
  for (const { smoother } of groups) curves.push(await smoother.smooth({ ...request, ...task }));
  const figure = curveFigure(
    groups.map((group) => group.series),
    curves,
    names,
    request,
  );
  return {
    figure,
    note: "Where the band is clear of zero, the curve is rising or falling by more than chance.",
  };
};

export interface Panel {
  element: HTMLElement;
  show(result: Result): void;
}

function createPanel(title: string, compute: Compute): Panel {
  const note = create("p", { className: "quiet" });
  const element = create("details", { className: "panel" }, create("summary", {}, title), note);
  const plot = new Plot(element);
  let latest: Result | undefined;
  let timer: ReturnType<typeof setTimeout>;

  const refresh = latestOnly(async (result: Result | undefined) => {
    if (!result || !element.open) return;
    await runTask(async (task) => {
      const blank = (error: Error): { figure: Figure; note: string } => ({
        figure: { x: {}, y: {} },
        note: error.message,
      });
      const answer = await compute(result, task).catch(blank);
      note.textContent = answer.note;
      plot.draw(answer.figure);
    });
  });
  element.ontoggle = () => refresh(latest);
  return {
    element,
    show(result) {
      latest = result;
      // The panels share the worker with the figure, so they wait until the slider rests.
      clearTimeout(timer);
      timer = setTimeout(refresh, SETTLE_MS, result);
    },
  };
}

export function createPanels(): Panel[] {
  return [
    createPanel("Criterion against bandwidth", criterion),
    createPanel("Residuals", residuals),
    createPanel("Slope", slope),
  ];
}
