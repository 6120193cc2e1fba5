// How often a jump's interval covers, `breaks: "auto"` finds a jump, and `difference` rejects.
// Usage: node tests/bench/accuracy/comparisons.js [samples]
import { difference, smooth } from "kernreg";
import { column, mean } from "../../web/support/numbers.js";
import { createRandom } from "../../web/support/random.js";

const samples = Number(process.argv[2] ?? 400);
const { uniform, normal } = createRandom(2027);
const wave = (t) => Math.sin(2 * Math.PI * t);
const polynomial = (coefficients, t) => coefficients.reduceRight((sum, term) => sum * t + term, 0);

function report(name, happens) {
  console.log(`${(100 * mean(column(samples, () => Number(happens())))).toFixed(1).padStart(5)}%  ${name}`);
}

/** The designs of Calonico, Cattaneo and Titiunik (2014): x is 2 Beta(2, 4) − 1, with a quintic on each side. */
function published(left, right) {
  return {
    n: 500,
    sd: 0.1295,
    drawX: () => 2 * column(5, () => uniform()).sort()[1] - 1,
    curve: (t) => polynomial(t < 0 ? left : right, t),
  };
}

const stepped = (n, curve) => ({
  n,
  sd: 0.3,
  drawX: () => uniform(-1, 1),
  curve: (t) => curve(t) + Number(t >= 0),
});

const JUMPS = {
  Lee: published([0.48, 1.27, 7.18, 20.21, 21.54, 7.33], [0.52, 0.84, -3, 7.99, -9.01, 3.56]),
  "Ludwig and Miller": published(
    [3.71, 2.3, 3.28, 1.45, 0.23, 0.03],
    [0.26, 18.49, -54.81, 74.3, -45.02, 9.83],
  ),
  "a line, 200 rows": stepped(200, (t) => t),
  "a sine, 400 rows": stepped(400, (t) => Math.sin(3 * t)),
  "an exponential, 50 rows": stepped(50, Math.exp),
};
for (const [name, { n, sd, drawX, curve }] of Object.entries(JUMPS)) {
  const truth = curve(0) - curve(-1e-12);
  for (const degree of [undefined, 1]) {
    report(`covered by ${degree ? "a local line" : "the default curve"}: ${name}`, () => {
      const x = column(n, drawX);
      const y = x.map((t) => curve(t) + sd * normal());
      const [{ lower, upper }] = smooth(x, y, { breaks: [0], degree, at: [0] }).jumps;
      return lower <= truth && truth <= upper;
    });
  }
}

const SERIES = {
  "noise alone": () => normal(),
  "a sine": (t) => wave(t) + 0.3 * normal(),
  "a peak": (t) => 2 * Math.exp(-200 * (t - 0.5) ** 2) + 0.3 * normal(),
  "a steep logistic": (t) => 1 / (1 + Math.exp(-20 * (t - 0.5))) + 0.2 * normal(),
  "0s and 1s": (t) => Number(uniform() < 1 / (1 + Math.exp(4 - 6 * t))),
  "a sine with a jump of 3 sd": (t) => wave(t) + 0.3 * (3 * Number(t > 0.4) + normal()),
  "a sine with a jump of 5 sd": (t) => wave(t) + 0.3 * (5 * Number(t > 0.4) + normal()),
};
for (const [name, draw] of Object.entries(SERIES)) {
  report(`a jump found in 200 rows of ${name}`, () => {
    const x = column(200, () => uniform());
    return smooth(x, x.map(draw), { breaks: "auto", points: 2 }).jumps.length > 0;
  });
}

const GROUPS = {
  "100 rows each": [
    [100, 100],
    [0.3, 0.3],
  ],
  "one five times as noisy": [
    [150, 150],
    [0.2, 1],
  ],
  "30 and 600 rows": [
    [30, 600],
    [0.3, 0.3],
  ],
  "30 noisy and 400 quiet rows": [
    [30, 400],
    [1, 0.25],
  ],
  "100 rows each, half an sd apart": [[100, 100], [0.3, 0.3], 0.15],
};
for (const [name, [sizes, sds, gap = 0]] of Object.entries(GROUPS)) {
  report(`rejected at 5%: ${name}`, () => {
    const group = column(sizes[0] + sizes[1], (row) => Number(row >= sizes[0]));
    const x = group.map(() => uniform());
    const y = group.map((g, row) => wave(x[row]) + g * gap + sds[g] * normal());
    return (
      difference({ group, x, y }, { by: "group", groups: [0, 1], x: "x", y: "y", points: 2 }).pValue < 0.05
    );
  });
}
