import { createCurveView } from "./curve/view.js";
import { createModelsView } from "./models/view.js";
import type { Change, View } from "./state.js";
import { createSurfaceView } from "./surface/view.js";

/** Every view. The first that takes the chosen number of predictors is shown. */
export const VIEWS: ((change: Change) => View)[] = [createCurveView, createSurfaceView, createModelsView];
