import { coreset, mergeCoresets } from "../../multivariate/coreset.js";
import * as multivariate from "../../multivariate/index.js";
import { serve } from "../serve.js";

serve({ ...multivariate, coreset, mergeCoresets });
