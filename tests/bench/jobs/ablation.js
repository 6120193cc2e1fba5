// What each part of the default curve earns: how much worse the curve is without it.
import { parts } from "../ablation/parts.js";
import { ablate } from "../ablation/run.js";

export default parts.map(([name, edit, scenarios, score]) => ({
  name: `${name}: ${score === "error" ? "squared error" : "interval score"}`,
  peer: "Without it",
  target: 1,
  unit: "×",
  run() {
    const ratios = ablate(edit, scenarios);
    const where = scenarios.length > 3 ? "the everyday suite" : scenarios.map(({ id }) => id).join(", ");
    const check = `on ${where}: error ×${ratios.error.toFixed(2)}, interval score ×${ratios.interval.toFixed(2)}`;
    return { ours: 1, peer: ratios[score], check };
  },
}));
