import { job } from "../src/job.js";

job()
  .catch(String)
  .then((text) => postMessage(text));
