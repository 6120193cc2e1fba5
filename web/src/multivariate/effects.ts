import type { Additive as Held } from "../../prebuilt/multivariate.js";
import type { Predictor } from "./predictor.js";

/** One level of a category. */
export interface Effect {
  label: string;
  /** What the level adds, beyond the mean over the rows. */
  effect: number;
  se: number;
  /** Its rows. */
  n: number;
}

/** What a model says of its linear columns and its categories. */
export interface EffectTables {
  coefficients: Record<string, number>;
  standardErrors: Record<string, number>;
  robustStandardErrors: Record<string, number>;
  effects: Record<string, Effect[]>;
}

export function readEffects(
  found: ReturnType<Held["effects"]>,
  predictors: readonly Predictor[],
): EffectTables {
  const labelOf = (column: number, level: number): string => predictors[column].levels?.[level] ?? "";
  const byTerm = (field: "estimate" | "se" | "robustSe"): Record<string, number> =>
    Object.fromEntries(
      found.coefficients.map(({ column, level, [field]: value }) => {
        const { name } = predictors[column];
        return [level === undefined ? name : `${name}=${labelOf(column, level)}`, value];
      }),
    );
  const tables = predictors.map(({ name }, j): [string, Effect[]] => [
    name,
    found.levels
      .filter(({ column }) => column === j)
      .map(({ level, effect, se, n }) => ({ label: labelOf(j, level), effect, se, n })),
  ]);
  return {
    coefficients: byTerm("estimate"),
    standardErrors: byTerm("se"),
    robustStandardErrors: byTerm("robustSe"),
    effects: Object.fromEntries(tables.filter(([, table]) => table.length > 0)),
  };
}
