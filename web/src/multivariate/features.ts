import { KernregError } from "../errors.js";
import { type Data, type Design, type Fields, type Points, readPoints } from "./design.js";
import { columnLabel, type Predictor } from "./predictor.js";

/** A column of numbers as a model sees it: a predictor itself, or the indicator of one of its levels. */
export interface Feature {
  /** The predictor's name, or for an indicator "region=north". */
  name: string;
  predictor: Predictor;
  /** The predictor's position, and the level's. */
  source: number;
  level?: number;
}

/** The kernel sees a column with a long tail as `center + width * Math.asinh((x - center) / width)`. */
export interface Warp {
  center: number;
  width: number;
}

const MAX_LEVELS = 100;

function levelsInUse(data: Data, source: number): number[] {
  const used = new Set<number>();
  data.x[source].forEach((code, row) => {
    if (used.has(code)) return;
    const usable = !Number.isNaN(data.y[row] + (data.cluster?.[row] ?? 0)) && (data.weights?.[row] ?? 1) > 0;
    if (usable && data.x.every((values) => !Number.isNaN(values[row]))) used.add(code);
  });
  return [...used];
}

/**
 * How an unordered predictor reaches the engine: as an indicator for every level but its first; as one column
 * of codes, in which a level that the fit has not seen is missing; or as codes whatever the level.
 */
export type Coding = "indicators" | "factor" | "codes";

/** The predictors as columns of numbers. */
export class Features {
  readonly list: Feature[];
  /** For each coded predictor, the levels that the fit has seen. */
  readonly #known = new Map<number, Set<number>>();
  readonly #fields?: Fields;

  constructor(design: Design<object>, codingOf: (name: string) => Coding = () => "indicators") {
    this.#fields = design.fields;
    this.list = design.predictors.flatMap((predictor, source): Feature[] => {
      const { name, type, levels = [] } = predictor;
      if (type !== "unordered" || codingOf(name) === "codes") return [{ name, predictor, source }];
      const used = levelsInUse(design.data, source).sort((a, b) => a - b);
      this.#known.set(source, new Set(used));
      if (codingOf(name) === "factor") return [{ name, predictor, source }];
      if (used.length > MAX_LEVELS) {
        const message = `${columnLabel(name)} has ${used.length} levels, and the limit is ${MAX_LEVELS}.`;
        throw new KernregError("too-large", message);
      }
      if (used.length < 2) return [{ name, predictor, source, level: used[0] ?? 0 }];
      return used.slice(1).map((level) => ({ name: `${name}=${levels[level]}`, predictor, source, level }));
    });
  }

  /** The training data as the engine takes them. */
  encodeData(data: Data): Data {
    const x = this.list.map((feature) => this.#encode(feature, data.x[feature.source]));
    return { ...data, names: this.list.map(({ name }) => name), x };
  }

  /** Locations as the engine takes them, a column a feature. They need only those features' predictors. */
  read(points: Points, features = this.list): Float64Array[] {
    const predictors = [...new Set(features.map(({ predictor }) => predictor))];
    const columns = readPoints(points, predictors, this.#fields);
    return features.map((feature) => this.#encode(feature, columns[predictors.indexOf(feature.predictor)]));
  }

  /** The features of the named predictors, in the order named. */
  of(names: readonly string[]): Feature[] {
    return names.flatMap((name) => this.list.filter(({ predictor }) => predictor.name === name));
  }

  /** The positions of the features that are factors. */
  factors(): number[] {
    return this.positions(
      this.list.filter(({ source, level }) => this.#known.has(source) && level === undefined),
    );
  }

  /** The positions of those that came as dates. */
  times(): number[] {
    return this.positions(this.list.filter(({ predictor }) => predictor.temporal));
  }

  positions(features: readonly Feature[]): number[] {
    return features.map((feature) => this.list.indexOf(feature));
  }

  /** A level that the fit has not seen is missing. */
  #encode({ source, level }: Feature, values: Float64Array): Float64Array {
    const known = this.#known.get(source);
    if (!known) return values;
    return values.map((code) =>
      !known.has(code) ? NaN : level === undefined ? code : Number(code === level),
    );
  }
}

/** One value a feature, keyed by its name. A feature that has none is left out. */
export function byFeature<Item>(
  features: readonly Feature[],
  items: ArrayLike<Item | undefined>,
): Record<string, Item> {
  return Object.fromEntries(
    features.flatMap(({ name }, j) => (items[j] === undefined ? [] : [[name, items[j]]])),
  );
}
