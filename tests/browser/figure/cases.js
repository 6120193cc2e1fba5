import attributes from "./attributes.js";
import drawing from "./drawing.js";
import sources from "./sources.js";

export const cases = { ...attributes, ...sources, ...drawing };

/** Gives "passed", or why not. */
export async function run(name) {
  document.body.replaceChildren();
  return cases[name]().then(
    () => "passed",
    (error) => `${error}`,
  );
}
