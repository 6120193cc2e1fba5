import {
  density,
  selectBandwidth,
  asymptotics,
  loess,
  lowess,
  smooth,
  Smoother,
  smoothGroups,
  type SmoothOptions,
  spline,
} from "../../index.js";

export const coreFunctions = {
  smooth,
  lowess,
  loess,
  density,
  spline,
  selectBandwidth,
  asymptotics,
  createSmoother: (x: Float64Array, y: Float64Array, options?: object) => new Smoother(x, y, options),
  smoothGroups: (keys: unknown[], x: Float64Array, y: Float64Array, options?: SmoothOptions) =>
    smoothGroups(keys, { ...options, by: (key) => key, x: (_, i) => x[i], y: (_, i) => y[i] }),
};
