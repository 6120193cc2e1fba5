// By path and not by name, so that the page also works with no bundler and no import map.
import * as kernreg from "./node_modules/kernreg/dist/index.js";
import { answers } from "./answers.js";

const output = document.querySelector("output");
try {
  output.textContent = JSON.stringify(answers(kernreg));
} catch ({ code, message }) {
  output.textContent = JSON.stringify({ code, message });
}
