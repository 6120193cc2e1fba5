import { readSheet } from "../../table/workbook.js";
import { serve } from "../serve.js";
import { tableFunctions } from "./table-functions.js";

serve(tableFunctions(readSheet));
