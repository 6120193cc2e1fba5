import { createRandom } from "../../web/support/random.js";

const { uniform, normal } = createRandom(1);
const rowsOf = (length, make) => Array.from({ length }, (_, i) => make(i));

export const x = rowsOf(500, () => 10 * uniform());
export const y = x.map((value) => Math.sin(value) + 0.3 * normal());
export const weights = x.map(() => 0.5 + uniform());
export const rows = x.map((value, i) => ({ x: value, y: y[i], weight: weights[i], group: "ab"[i % 2] }));

export const polls = rowsOf(300, (i) => ({
  date: new Date(Date.UTC(2024, 0, 1 + i)),
  approval: 45 + (i % 2 ? 5 : -4) * Math.sin(i / 50) + normal(),
  party: i % 2 ? "Red" : "Blue",
  sample: 500 + Math.round(1000 * uniform()),
}));

export const workers = rowsOf(300, (i) => {
  const [age, education] = [20 + 45 * uniform(), 8 + 12 * uniform()];
  const wage = 30 - (age - 50) ** 2 / 60 + education + 2 * (i % 3) + 2 * normal();
  return { age, education, region: ["north", "south", "west"][i % 3], wage };
});
