import { figures } from "./figures.js";

document.querySelector("output").textContent = await figures().catch(String);
