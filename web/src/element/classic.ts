// dist/kernreg-plot.js: in a page it defines the element, and in a worker it serves the fits.
import { Smoother } from "../smooth/smoother.js";
import { serve } from "../worker/serve.js";
import "./index.js";

if (typeof document === "undefined") {
  serve({
    createSmoother: (x: Float64Array, y: Float64Array, options?: object) => new Smoother(x, y, options),
  });
}
