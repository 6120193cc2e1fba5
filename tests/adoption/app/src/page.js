import "kernreg/element";
import { figures } from "./figures.js";
import { job } from "./job.js";

/** All that a page does with the package, as text. */
export const page = () => Promise.all([job(), figures()]).then((results) => results.join(" | "), String);
