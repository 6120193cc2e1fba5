// node tests/bench/accuracy/causal.js: the causal curve's error over that of the best exponential average.
import { smooth } from "kernreg";
import { scenarios, score } from "../../web/causal/support.js";

const REPLICATES = 50;

const fit = ({ x, y, weights }) => smooth(x, y, { causal: true, weights, interval: 0.95 });

for (const [name, scenario] of Object.values(scenarios).flatMap(Object.entries)) {
  const { ratio, coverage } = score(scenario, fit, REPLICATES);
  console.log(`| ${name} | ${ratio.toFixed(2)} | ${(100 * coverage).toFixed(0)}% |`);
}
