import { renderTile, startImage } from "../../image/steps.js";
import { steeringKernels } from "../../image/index.js";
import { serve } from "../serve.js";

serve({ startImage, renderTile, steeringKernels });
