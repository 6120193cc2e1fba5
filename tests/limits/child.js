// Runs the one trial that its argument names, and prints what it cost.
import { trials } from "./trials.js";
import { processorSeconds } from "./support.js";

await trials.find(({ name }) => name === process.argv[2]).run();
console.log(`${processorSeconds().toFixed(1)} s, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
