import { serve } from "../serve.js";
import { coreFunctions } from "./core-functions.js";

serve(coreFunctions);
