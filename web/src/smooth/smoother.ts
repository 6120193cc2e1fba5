import { invalidData, show } from "../errors.js";
import { type Column, readColumn, type Value } from "../input/columns.js";
import { checkOptions, flag, oneOf, without } from "../input/options.js";
import { Handle, Resource } from "../wasm/handle.js";
import { type Held, heldAt, type WholeCore, wholeCore } from "../wasm/whole-core.js";
import { type DataFacts, readInput, type RuleSet } from "./input.js";
import { planCurve, toCurve } from "./request.js";
import { curveRules, weightRules } from "./rules.js";
import { type BandwidthOptions, bandwidthRules, type BandwidthSelection, runSelection } from "./selection.js";
import type { Curve, CurveOptions, RowOptions, WeightOptions } from "./types.js";

export interface SmootherOptions extends WeightOptions {
  /** Whether numeric x is epoch milliseconds. Default: whether x came as dates. */
  temporal?: boolean;
}

export type InfluenceOptions = Omit<CurveOptions, "points" | "at" | "interval" | "bins">;

// A likelihood fit is not a weighted sum of y, and a binned one weighs bins, not rows.
const influenceRules = (): RuleSet => ({
  ...without(curveRules, ["points", "at", "interval", "bins"]),
  family: oneOf(["gaussian"]),
  algorithm: oneOf(["exact", "direct"]),
});

export type DiagnoseOptions = Omit<CurveOptions, "points" | "at" | "interval" | "derivative" | "per">;

const diagnoseRules = (): RuleSet => without(curveRules, ["points", "at", "interval", "derivative", "per"]);

/** How well a curve fits the rows. What is not defined is NaN. */
export interface Diagnostics {
  /** The median at the rows, where it varies. */
  bandwidth: number;
  /** The degrees of freedom: the sum of the rows' weights in their own fitted values. */
  df: number;
  /** The standard deviation of the noise, √(RSS / (n − df)). */
  sigma: number;
  r2: number;
  /** The mean squared leave-one-out residual. */
  cv: number;
  gcv: number;
  aicc: number;
  /** Between the residuals at neighbouring distinct x. */
  autocorrelation: number;
}

export const smootherRules = (): RuleSet => ({ ...weightRules, temporal: flag });

/**
 * Data prepared once for many curves, as behind a slider: a new bandwidth then costs about the same
 * for ten million rows as for a thousand. Call `dispose()` when done.
 */
export class Smoother extends Resource {
  readonly #handle: Handle<WholeCore, Held>;
  readonly #facts: DataFacts;

  constructor(x: Column, y: Column, options?: SmootherOptions);
  // A constructor cannot be generic over its rows.
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  constructor(rows: Iterable<unknown>, options: RowOptions<any, SmootherOptions>);
  constructor(...args: unknown[]) {
    super();
    const { data, temporal, relativeWeights } = readInput(args, smootherRules());
    this.#facts = { temporal, relativeWeights };
    this.#handle = new Handle("Smoother", wholeCore, (engine) =>
      heldAt(engine.createSmoother(data), engine.destroySmoother),
    );
  }

  /** The curve that `smooth` gives for these data and options. */
  smooth(options?: CurveOptions): Curve {
    const { request, labels } = planCurve(checkOptions(options, curveRules), this.#facts);
    return toCurve(
      this.#handle.use(({ address }, engine) => engine.smoothPrepared(address, request)),
      labels,
    );
  }

  /** What `selectBandwidth` gives for these data. `smooth` shares the search, which is made once. */
  selectBandwidth(options?: BandwidthOptions): BandwidthSelection {
    return runSelection(checkOptions(options, bandwidthRules()), this.#facts, (request) =>
      this.#handle.use(({ address }, engine) => engine.selectBandwidth(address, request)),
    );
  }

  /** Measures of the fit that `smooth` gives for these options. It reads every row. */
  diagnose(options?: DiagnoseOptions): Diagnostics {
    const { request } = planCurve(checkOptions(options, diagnoseRules()), this.#facts);
    return this.#handle.use(({ address }, engine) => engine.diagnose(address, request));
  }

  /**
   * Each input row's weight in the estimate at `x0`, so that the estimate is Σ weight × y. A row that
   * was left out has NaN. The final weights of a robust fit, and the adaptive curve's choices, are taken as fixed.
   */
  influence(x0: Value, options?: InfluenceOptions): Float64Array {
    const checked = checkOptions(options, influenceRules());
    const [at] = readColumn("x0", [x0]).values;
    if (!Number.isFinite(at)) invalidData(`x0 must be a finite number or a date, not ${show(x0)}.`);
    const { request } = planCurve(checked, this.#facts);
    return this.#handle.use(({ address }, engine) => engine.influence(address, at, request));
  }

  /** Releases the prepared data. Safe to repeat. */
  dispose(): void {
    this.#handle.dispose();
  }
}
