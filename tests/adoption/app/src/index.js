import { job } from "./job.js";

job()
  .catch(String)
  .then((text) => (document.querySelector("output").textContent = text));
