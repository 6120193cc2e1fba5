import { createRandom } from "../../web/support/random.js";

const { integer, normal } = createRandom(2);

export const households = Array.from({ length: 300 }, () => {
  const size = integer(1, 6);
  const spending = Math.exp(5.5 + 0.15 * size + 0.5 * normal());
  return { size, spending, foodShare: 0.1 + 4 / Math.sqrt(spending) + 0.02 * size + 0.03 * normal() };
});
