import type { SampleData, StreamTracker } from "../../prebuilt/core.js";
import { invalidData, invalidOption, show } from "../errors.js";
import type { Column, Value } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import { type Duration, duration, parseDuration } from "../input/duration.js";
import { numberGroups } from "../input/labels.js";
import { checkOptions, column, either, flag, integer } from "../input/options.js";
import { type Core, core } from "../wasm/core.js";
import { Handle, Resource } from "../wasm/handle.js";
import { readInput } from "./input.js";
import { toCurve, toRequest } from "./request.js";
import { curveRules, weightRules } from "./rules.js";
import { asColumns, type TrackedRow } from "./tracker-input.js";
import type { ColumnOptions, Curve, CurveOptions, RowOptions, WeightOptions } from "./types.js";

export interface TrackerOptions
  extends
    Pick<
      CurveOptions,
      | "estimator"
      | "kernel"
      | "degree"
      | "bandwidth"
      | "adjust"
      | "bounds"
      | "season"
      | "interval"
      | "temporal"
    >,
    Pick<WeightOptions, "weightType"> {
  /** How much history `curve()` holds: a number of values, or a duration. Default: all. It changes no value. */
  keep?: number | Duration;
}

/** The columns beside x and y in a batch of rows. */
export type TrackedColumns = Pick<ColumnOptions, "weights" | "effects"> & Pick<CurveOptions, "temporal">;

export interface TrackedValue {
  x: number;
  y: number;
  lower?: number;
  upper?: number;
}

/** What makes a Tracker again, within one release. */
export interface SavedTracker {
  options: TrackerOptions;
  temporal: boolean;
  labels: unknown[];
  n: number;
  dropped: number;
  state: Uint8Array;
}

function hasDuration({ bandwidth, season, keep }: TrackerOptions): boolean {
  return [bandwidth, season, keep].flat().some(duration.accepts);
}

/**
 * The causal curve of a stream: each row takes a constant time, and changes no earlier value. Its numbers are
 * those of `causal: true`. A call that fails changes nothing. Call `dispose()` when done.
 */
export class Tracker extends Resource {
  readonly #options: TrackerOptions;
  #handle: Handle<Core, StreamTracker>;
  #temporal: boolean;
  /** Those of `effects`, by their numbers in the engine. */
  #labels: unknown[] = [];
  #n = 0;
  #dropped = 0;

  constructor(options?: TrackerOptions) {
    super();
    const rules = { ...curveRules, weightType: weightRules.weightType, keep: either(integer(0), duration) };
    this.#options = { ...checkOptions(options, rules) };
    if ((this.#options as CurveOptions).causal === false)
      invalidOption("A Tracker is always causal.", "causal");
    this.#temporal = this.#options.temporal ?? hasDuration(this.#options);
    this.#handle = this.#open(this.#temporal);
  }

  /** The rows taken so far. */
  get n(): number {
    return this.#n;
  }

  /** The rows that were left out for a missing value. */
  get dropped(): number {
    return this.#dropped;
  }

  /** The curve at the latest x. Undefined until there is a row. */
  get latest(): TrackedValue | undefined {
    const values = this.#handle.use((tracker) => tracker.latest());
    if (this.#n === 0) return undefined;
    const point = { x: values[0], y: values[1] };
    return this.#options.interval === undefined ? point : { ...point, lower: values[2], upper: values[3] };
  }

  /** Adds a row, or several in order of x. None may come before the latest x. */
  add(x: Value | object, y: Value, weight?: Value | TrackedRow): this;
  add(x: Column, y: Column, weights?: Column | TrackedColumns): this;
  add<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, TrackedColumns>): this;
  add(x: unknown, y: unknown, third?: unknown): this {
    const weight = third === undefined ? 1 : third;
    if (typeof x === "number" && typeof y === "number" && typeof weight === "number") {
      return this.#count(
        this.#handle.use((tracker) => tracker.addRow(x, y, weight)),
        1,
      );
    }
    const rules = { weights: column, effects: column, temporal: flag };
    const { data, temporal, labels = [] } = readInput(asColumns(x, y, third), rules);
    if (temporal && !this.#temporal) return this.#startWithDates(data, labels);
    return this.#addTo(this.#handle, data, labels);
  }

  /** The values that it holds, one for each distinct x. */
  curve(): Curve {
    const curve = toCurve(
      this.#handle.use((tracker) => tracker.curve()),
      this.#temporal,
      this.#labels,
    );
    const lacksBand = this.#options.interval !== undefined && !curve.lower;
    const band = lacksBand && { lower: curve.y.slice(), upper: curve.y.slice(), se: curve.y.slice() };
    return { ...curve, ...band, n: this.#n, dropped: this.#dropped };
  }

  /** Releases its memory. Safe to repeat. */
  dispose(): void {
    this.#handle.dispose();
  }

  protected save(): SavedTracker {
    return {
      options: this.#options,
      temporal: this.#temporal,
      labels: this.#labels,
      n: this.#n,
      dropped: this.#dropped,
      state: this.#handle.use((tracker) => tracker.save()),
    };
  }

  protected static restore({ options, temporal, labels, n, dropped, state }: SavedTracker): Tracker {
    const tracker = new Tracker(n > 0 ? { ...options, temporal } : options);
    tracker.#handle.use((held) => held.restore(state));
    tracker.#labels = labels;
    tracker.#dropped = dropped;
    tracker.#n = n;
    return tracker;
  }

  #open(temporal: boolean): Handle<Core, StreamTracker> {
    const { keep, weightType, ...options } = this.#options;
    if (typeof keep === "string" && !temporal)
      invalidOption(`keep: ${show(keep)} does not work with temporal: false.`, "keep");
    const request = toRequest(options, temporal);
    const [count, length] = typeof keep === "string" ? [NaN, parseDuration(keep)] : [keep ?? NaN, NaN];
    return new Handle("Tracker", core, (engine) =>
      engine.createTracker(request, count, length, weightType === "frequency"),
    );
  }

  /** Only the first rows can show that x holds dates, which changes what the options mean. */
  #startWithDates(data: SampleData, labels: unknown[]): this {
    if (this.#options.temporal === false) return this.#addTo(this.#handle, data, labels);
    if (this.latest) invalidData("x holds dates, but this Tracker's earlier x were plain numbers.");
    const handle = this.#open(true);
    try {
      this.#addTo(handle, data, labels);
    } catch (error) {
      handle.dispose();
      throw error;
    }
    this.#handle.dispose();
    this.#handle = handle;
    this.#temporal = true;
    return this;
  }

  #addTo(handle: Handle<Core, StreamTracker>, data: SampleData, labels: unknown[]): this {
    const known = this.#labels;
    const { groups, groupOf } = numberGroups([...known, ...labels]);
    const effects = data.effects?.map((own) => groupOf[known.length + own] ?? NaN);
    const n = handle.use((tracker) => tracker.addRows({ ...data, effects }));
    this.#labels = groups;
    return this.#count(n, data.x.length);
  }

  #count(n: number, given: number): this {
    this.#dropped += given - (n - this.#n);
    this.#n = n;
    return this;
  }
}
