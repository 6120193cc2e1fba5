// Three predictors or more: the models ranked by cross-validated error, and each predictor's effect.
import { extent } from "d3-array";
import { format } from "d3-format";
import { create, Plot, type Range } from "kernreg/plot";
import { findColumn, type State, type Task, type View } from "../state.js";
import { runTask } from "../tasks.js";
import { type Candidate, drawRows, partOf, type Rows, takeRows } from "./candidates.js";
import { compareModels, FOLDS, type Score } from "./comparison.js";
import { type Effects, findEffects } from "./effects.js";
import "./models.css";

// Enough to rank the models and draw their effects within seconds.
const COMPARED_ROWS = 600;
const FITTED_ROWS = 20_000;

interface Shown {
  state: State;
  rows: Rows;
  available: number;
  chosen: Candidate;
}

function describeRows(used: number, available: number): string {
  const count = (rows: number): string => rows.toLocaleString("en");
  return used < available ? `${count(used)} rows drawn at random` : `all ${count(used)} rows`;
}

/** One range for every panel, so that a small effect looks small. A band may not stretch it far. */
function sharedRange({ byPredictor }: Effects): Range | undefined {
  const effects = Object.values(byPredictor);
  const [low = 0, high = 0] = extent(effects.flatMap(({ y }) => Array.from(y)));
  const [bandLow = low, bandHigh = high] = extent(
    effects.flatMap(({ lower = [], upper = [] }) => [...Array.from(lower), ...Array.from(upper)]),
  );
  const span = high - low;
  if (span === 0) return undefined;
  return [Math.max(bandLow, low - span / 2) - span / 20, Math.min(bandHigh, high + span / 2) + span / 20];
}

function scoreCells(score: Score): HTMLElement[] {
  if ("refusal" in score) return [create("td", { colSpan: 2, className: "quiet" }, score.refusal)];
  const meter = create("meter", { value: Math.max(0, score.r2 || 0), ariaHidden: "true" });
  return [create("td", {}, format(",.4~r")(score.rmse)), create("td", {}, meter, format(".1%")(score.r2))];
}

class ModelsView implements View {
  readonly minPredictors = 3;
  readonly maxPredictors = 12;
  readonly element = create("div", { className: "models" });
  private readonly caption = create("caption", { className: "quiet" });
  private readonly ranking = create("tbody");
  private readonly heading = create("h2");
  private readonly note = create("p", { className: "quiet", role: "status" });
  private readonly panels = create("div", { className: "effects" });
  private plots: Plot[] = [];
  private shown?: Shown;
  private latestChoice?: Candidate;

  constructor() {
    const titles = ["Model", "Assumes", "Typical error", "Variance explained"];
    const head = create(
      "thead",
      {},
      create("tr", {}, ...titles.map((title) => create("th", { scope: "col" }, title))),
    );
    this.element.append(
      create("table", {}, this.caption, head, this.ranking),
      this.heading,
      this.note,
      this.panels,
    );
  }

  async show(state: State, task: Task): Promise<void> {
    if (state.source === this.shown?.state.source && state.columns === this.shown.state.columns) return;
    const { rows, available } = drawRows(state, FITTED_ROWS);
    const compared = takeRows(rows, [...rows.y.subarray(0, COMPARED_ROWS).keys()]);
    const scores = await compareModels(compared, partOf(task, 0, 0.75));
    const effects = await findEffects(scores[0].candidate, rows, partOf(task, 0.75, 1));

    this.shown = { state, rows, available, chosen: scores[0].candidate };
    this.caption.textContent =
      `Root mean square error in ${FOLDS}-fold cross-validation, on ${describeRows(compared.y.length, available)}. ` +
      "Choose a model to see its effects.";
    this.ranking.replaceChildren(...scores.map((score) => this.scoreRow(score)));
    this.drawEffects(this.shown, effects);
  }

  private scoreRow(score: Score): HTMLElement {
    const { candidate } = score;
    const radio = create("input", {
      type: "radio",
      name: "model",
      value: candidate.name,
      disabled: "refusal" in score,
    });
    radio.onchange = () => void this.choose(candidate);
    const name = create("th", { scope: "row" }, create("label", {}, radio, candidate.name));
    return create(
      "tr",
      {},
      name,
      create("td", { className: "quiet" }, candidate.assumes),
      ...scoreCells(score),
    );
  }

  private async choose(candidate: Candidate): Promise<void> {
    const shown = this.shown as Shown;
    const isWanted = (): boolean => this.shown === shown && this.latestChoice === candidate;
    this.latestChoice = candidate;
    const isDone = await runTask(async (task) => {
      const effects = await findEffects(candidate, shown.rows, task);
      if (!isWanted()) return;
      shown.chosen = candidate;
      this.drawEffects(shown, effects);
    });
    if (!isDone && isWanted()) this.mark(shown.chosen);
  }

  private mark({ name }: Candidate): void {
    for (const radio of this.ranking.querySelectorAll("input")) radio.checked = radio.value === name;
  }

  private drawEffects({ state, rows, available, chosen }: Shown, effects: Effects): void {
    this.mark(chosen);
    this.heading.textContent = `${chosen.name}: each predictor’s effect on ${state.columns.y}`;
    this.note.textContent = `${effects.note} Fitted to ${describeRows(rows.y.length, available)}.`;
    for (const plot of this.plots) plot.dispose();
    const domain = sharedRange(effects);
    this.plots = state.columns.predictors.map((name) => {
      const { x, y, lower, upper } = effects.byPredictor[name];
      const plot = new Plot(this.panels);
      plot.draw({
        x: { label: name, type: findColumn(state, name).type === "date" ? "time" : "linear" },
        y: { label: "Effect", domain },
        lines: [{ x, y, lower, upper, color: 0 }],
        rules: [{ y: 0 }],
      });
      return plot;
    });
  }
}

export function createModelsView(): View {
  return new ModelsView();
}
