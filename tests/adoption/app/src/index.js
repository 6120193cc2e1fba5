import { page } from "./page.js";

page().then((text) => (document.querySelector("output").textContent = text));
