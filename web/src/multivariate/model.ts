import { disposeSymbol, Handle } from "../wasm/handle.js";
import { type Multivariate, multivariate } from "../wasm/multivariate.js";
import { type Design, type Fields, type Points, readPoints } from "./design.js";
import type { Predictor } from "./predictor.js";

/** What every model's binding has. */
export interface Fit {
  /** The number of rows used. */
  size(): number;
  predict(points: Float64Array[]): Float64Array;
  delete(): void;
}

/** A fitted model of several predictors. It holds WebAssembly memory until it is disposed of. */
export abstract class Model<Held extends Fit = Fit> {
  /** Each column's name and type, in order. */
  readonly predictors: readonly Predictor[];
  /** The rows used. */
  readonly n: number;
  /** The rows left out because a value was missing. */
  readonly dropped: number;

  readonly #handle: Handle<Multivariate, Held>;
  readonly #fields?: Fields;

  protected constructor(design: Design<object>, fit: (engine: Multivariate) => Held | null) {
    this.#handle = new Handle("model", multivariate, fit);
    this.#fields = design.fields;
    this.predictors = design.predictors;
    this.n = this.use((held) => held.size());
    this.dropped = design.data.y.length - this.n;
  }

  /** The estimate at each location, in order; NaN where one of its values is missing. */
  predict(points: Points): Float64Array {
    const columns = this.read(points);
    return this.use((held) => held.predict(columns));
  }

  /** Frees the model's memory. Safe to repeat. */
  dispose(): void {
    this.#handle.dispose();
  }

  [disposeSymbol](): void {
    this.dispose();
  }

  protected use<Result>(job: (held: Held) => Result): Result {
    return this.#handle.use(job);
  }

  protected read(points: Points): Float64Array[] {
    return readPoints(points, this.predictors, this.#fields);
  }

  /** One value a predictor, keyed by its name. */
  protected named<Item>(items: ArrayLike<Item>): Record<string, Item> {
    return Object.fromEntries(this.predictors.map(({ name }, j) => [name, items[j]]));
  }
}
