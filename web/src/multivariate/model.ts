import type { FittedModel } from "../../prebuilt/multivariate.js";
import { checkOptions, integer } from "../input/options.js";
import { Handle, Resource } from "../wasm/handle.js";
import { type Multivariate, multivariate } from "../wasm/multivariate.js";
import type { Design, Points } from "./design.js";
import { byFeature, type Feature, type Features } from "./features.js";
import type { Predictor } from "./predictor.js";

type Kind = "Regression" | "Additive" | "PartiallyLinear" | "KernelRidge" | "LearnedMetric";

/** A call of a model's function, read and checked: all that the engine needs to fit or cross-validate it. */
export interface ModelSpec<Name extends Kind = Kind> {
  /** The engine's class. */
  kind: Name;
  design: Design<object>;
  features: Features;
  settings: Parameters<Multivariate[Name]["fit"]>[1];
}

export interface PartialDependenceOptions {
  /** The size of each predictor's grid. 41 by default. */
  points?: number;
  /** How many of the rows, drawn at random, are averaged over. 100 by default. */
  maxRows?: number;
}

/** How the mean prediction changes, `y`, when one predictor is set to each `x` in all the rows. */
export interface PartialDependence {
  x: Float64Array;
  y: Float64Array;
}

/** A fitted model of several predictors. It holds WebAssembly memory until it is disposed of. */
export abstract class Model<Held extends FittedModel = FittedModel> extends Resource {
  /** Each column's name and type, in order. */
  readonly predictors: readonly Predictor[];
  /** The rows used. */
  readonly n: number;
  /** The rows left out because a value was missing. */
  readonly dropped: number;
  /** What was amiss but did not stop the fit, such as a constant column. */
  readonly warnings: string[];
  /** The linear fit's share in an estimate among the rows, from 0 to 1. Far from them it grows to 1. */
  readonly linearShare: number;

  readonly #handle: Handle<Multivariate, Held>;
  readonly #features: Features;

  protected constructor({ design, features, settings, kind }: ModelSpec) {
    super();
    const data = features.encodeData(design.data);
    const fit = (engine: Multivariate): FittedModel | null => engine[kind].fit(data, settings as never);
    this.#handle = new Handle("model", multivariate, (engine) => fit(engine) as Held | null);
    this.#features = features;
    this.predictors = design.predictors;
    this.n = this.use((held) => held.size());
    this.dropped = data.y.length - this.n;
    this.warnings = this.use((held) => held.warnings());
    this.linearShare = this.use((held) => held.linearShare());
  }

  /** The estimate at each location, in order; NaN where one of its values is missing. */
  predict(points: Points): Float64Array {
    const columns = this.read(points);
    return this.use((held) => held.predict(columns));
  }

  /** Friedman's partial dependence on each continuous predictor, over some rows such as those that were fitted. */
  partialDependence(rows: Points, options?: PartialDependenceOptions): Record<string, PartialDependence> {
    const rules = { points: integer(2, 1e6), maxRows: integer(1, 1e9) };
    const { points = 41, maxRows = 100 } = checkOptions(options, rules);
    const continuous = this.#features.list.filter(({ predictor }) => predictor.type === "continuous");
    const settings = { columns: this.#features.positions(continuous), points, maxRows };
    const columns = this.read(rows);
    const curves = this.use((held) => held.partialDependence(columns, settings));
    return byFeature(continuous, curves);
  }

  /** Frees the model's memory. Safe to repeat. */
  dispose(): void {
    this.#handle.dispose();
  }

  protected use<Result>(job: (held: Held) => Result): Result {
    return this.#handle.use(job);
  }

  protected read(points: Points, features?: Feature[]): Float64Array[] {
    return this.#features.read(points, features);
  }
}
