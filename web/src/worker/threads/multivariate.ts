import * as multivariate from "../../multivariate/index.js";
import { serve } from "../serve.js";

serve({ ...multivariate });
