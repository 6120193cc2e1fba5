import type { PreparedSample, Request } from "../../prebuilt/core.js";
import { invalidData, show } from "../errors.js";
import { type Column, readColumn, type Value } from "../input/columns.js";
import type { Data } from "../input/data.js";
import { checkOptions, flag } from "../input/options.js";
import { type Core, core } from "../wasm/core.js";
import { Handle, Resource } from "../wasm/handle.js";
import { readInput } from "./input.js";
import { fitQuantiles, type QuantileCurve, type QuantileCurveOptions, withLevels } from "./quantiles.js";
import { toCurve, toRequest } from "./request.js";
import { callRules, curveRules, type RuleSet, columnRules } from "./rules.js";
import { type BandwidthOptions, bandwidthRules, type BandwidthSelection, runSelection } from "./selection.js";
import type { Curve, CurveOptions, RowOptions, ColumnOptions } from "./types.js";

export interface SmootherOptions extends ColumnOptions {
  /** Whether numeric x is epoch milliseconds. Default: whether x came as dates. */
  temporal?: boolean;
}

export type InfluenceOptions = Omit<
  CurveOptions,
  "points" | "at" | "interval" | "bins" | "bounds" | "causal"
>;

export type DiagnoseOptions = Omit<
  CurveOptions,
  "points" | "at" | "interval" | "derivative" | "per" | "bounds" | "causal"
>;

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

export const smootherRules = (): RuleSet => ({ ...columnRules, temporal: flag });

/**
 * Data prepared once for many curves, as behind a slider: a new bandwidth then costs about the same
 * for ten million rows as for a thousand. Call `dispose()` when done.
 */
export class Smoother extends Resource {
  readonly #handle: Handle<Core, PreparedSample>;
  readonly #temporal: boolean;
  readonly #labels?: unknown[];

  constructor(x: Column, y: Column, options?: SmootherOptions);
  // A constructor cannot be generic over its rows.
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  constructor(rows: Data<unknown>, options: RowOptions<any, SmootherOptions>);
  constructor(...args: unknown[]) {
    super();
    const { data, temporal, labels } = readInput(args, smootherRules());
    this.#temporal = temporal;
    this.#labels = labels;
    this.#handle = new Handle("Smoother", core, (engine) => engine.prepare(data));
  }

  /** The curve that `smooth` gives for these data and options. */
  smooth(options?: CurveOptions): Curve {
    const { temporal = this.#temporal, ...rest } = checkOptions(options, curveRules);
    const request = toRequest(rest, temporal);
    return toCurve(
      this.#handle.use((data) => data.smooth(request)),
      temporal,
      this.#labels,
    );
  }

  /** The curves that `quantiles` gives for these data and options. */
  quantiles(options?: QuantileCurveOptions): Map<number, QuantileCurve> {
    const { temporal = this.#temporal, ...rest } = checkOptions(options, withLevels(curveRules));
    return fitQuantiles(rest, temporal, (levels, request) =>
      this.#handle.use((data) => data.quantiles(levels, request)),
    );
  }

  /** What `selectBandwidth` gives for these data. `smooth` shares the search, which is made once. */
  selectBandwidth(options?: BandwidthOptions): BandwidthSelection {
    return runSelection(checkOptions(options, bandwidthRules()), this.#temporal, (request) =>
      this.#handle.use((data) => data.selectBandwidth(request)),
    );
  }

  /** Measures of the fit that `smooth` gives for these options. It reads every row. */
  diagnose(options?: DiagnoseOptions): Diagnostics {
    const request = this.#requestFor("diagnose", options);
    return this.#handle.use((data) => data.diagnose(request));
  }

  /**
   * Each input row's weight in the estimate at `x0`, so that the estimate is Σ weight × y. A row that
   * was left out has NaN. The final weights of a robust fit, and the adaptive curve's choices, are taken as fixed.
   */
  influence(x0: Value, options?: InfluenceOptions): Float64Array {
    const request = this.#requestFor("influence", options);
    const [at] = readColumn("x0", [x0]).values;
    if (!Number.isFinite(at)) invalidData(`x0 must be a finite number or a date, not ${show(x0)}.`);
    return this.#handle.use((data) => data.influence(at, request));
  }

  /** Releases the prepared data. Safe to repeat. */
  dispose(): void {
    this.#handle.dispose();
  }

  #requestFor(call: "diagnose" | "influence", options?: CurveOptions): Request {
    const { temporal = this.#temporal, ...rest } = checkOptions(options, callRules(call));
    return toRequest(rest, temporal);
  }
}
