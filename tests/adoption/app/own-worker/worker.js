import { job } from "./job.js";

job()
  .catch(String)
  .then((text) => postMessage(text));
