// The smoothing spline as one more estimator of the curve view.
import { sum } from "d3-array";
import type { CurveOptions, SplineCurve, SplineOptions } from "kernreg";
import type { Series } from "kernreg/plot";
import { type Smoother, spline } from "kernreg/worker";

export function isSpline(options?: { estimator?: string }): boolean {
  return options?.estimator === "spline";
}

/** A smoother that also takes `estimator: "spline"`, for its curve and for what the panels ask. */
export function withSpline(smoother: Smoother, { x, y, weights, temporal }: Series): Smoother {
  const fit = (options?: CurveOptions): Promise<SplineCurve> =>
    spline(x, y, { ...options, estimator: undefined, weights, temporal } as SplineOptions);

  async function diagnose(options?: CurveOptions): Promise<Record<"df" | "sigma" | "r2", number>> {
    const { y: fitted, df, n } = await fit({ ...options, at: "data" });
    // `sum` skips the rows that are missing.
    const total = (of: (row: number) => number): number =>
      sum(fitted, (value, row) => (Number.isNaN(value) ? NaN : (weights?.[row] ?? 1) * of(row)));
    const weight = total(() => 1);
    const centre = total((row) => y[row]) / weight;
    const squares = total((row) => (y[row] - fitted[row]) ** 2);
    const sigma = Math.sqrt(((squares / weight) * n) / (n - df));
    return { df, sigma, r2: 1 - squares / total((row) => (y[row] - centre) ** 2) };
  }

  return {
    ...smoother,
    smooth: (options?: CurveOptions) => (isSpline(options) ? fit(options) : smoother.smooth(options)),
    diagnose: (options?: CurveOptions) =>
      isSpline(options) ? diagnose(options) : smoother.diagnose(options),
  } as Smoother;
}
