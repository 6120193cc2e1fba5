import { join } from "node:path";

export const SUITES = ["everyday", "stress", "held-out", "real"];
/** Each is named for the option that it is fitted with. */
export const CONSTRAINED_SUITES = ["period", "monotone"];

/** Errors are compared on this many samples of each scenario, the same for us and the peers. */
const REPLICATES = 20;

export const baselinePath = (suite) => join(import.meta.dirname, "baselines", `${suite}.json`);

/** Each scenario has an `id`, and a `sample(replicate)` that gives `{ x, y, at, truth }`. */
export async function scenariosOf(suite) {
  return (await import(`./suites/${suite}.js`)).scenarios();
}

export const samplesOf = (scenario, count = REPLICATES, first = 0) =>
  Array.from({ length: count }, (_, index) => scenario.sample(first + index));
