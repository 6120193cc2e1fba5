import type { Multivariate } from "../wasm/multivariate.js";
import type { Design, Points } from "./design.js";
import type { Features } from "./features.js";
import { type Fit, Model } from "./model.js";

/** A model that sees numbers only, and so takes a column of levels as indicators. */
export abstract class FeatureModel<Held extends Fit> extends Model<Held> {
  readonly #features: Features;

  protected constructor(
    design: Design<object>,
    features: Features,
    fit: (engine: Multivariate, data: Design<object>["data"]) => Held | null,
  ) {
    super(design, (engine) => fit(engine, features.data(design)));
    this.#features = features;
  }

  protected override read(points: Points): Float64Array[] {
    return this.#features.encode(super.read(points));
  }
}
