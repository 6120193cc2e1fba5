import * as kernreg from "kernreg";
import { answers } from "./answers.js";

console.log(JSON.stringify(answers(kernreg)));
