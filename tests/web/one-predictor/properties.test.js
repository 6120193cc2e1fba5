// What the mathematics promises of any local polynomial, on seeded random problems.
import { smooth } from "kernreg";
import { describe, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { column, take } from "../support/numbers.js";
import { createRandom } from "../support/random.js";
import { secondOrderKernels } from "../support/reference.js";

const TRIALS = 40;
const STEPS = 2 ** 20;

/** x lies on a binary lattice, so shifting it or scaling it by a power of two loses nothing. */
function randomProblem(random, windowKind) {
  const n = random.pick([120, 700, 6000]);
  const x = column(n, () => random.integer(0, STEPS) / STEPS);
  const y = x.map((value) => Math.cos(5 * value) + 0.5 * random.normal());
  const options = {
    kernel: random.pick(secondOrderKernels),
    degree: random.integer(0, 3),
    [windowKind]: random.uniform(0.2, 0.6),
    ...random.pick([{ points: 33 }, { at: "data" }]),
  };
  return { x, y, options, n };
}

describe.each(["bandwidth", "span"])("with a %s", (windowKind) => {
  /** `property` returns two curves that must agree. */
  function holds(title, property) {
    test(title, () => {
      for (let seed = 1; seed <= TRIALS; seed++) {
        const random = createRandom(seed);
        const problem = randomProblem(random, windowKind);
        const [actual, expected] = property(problem, random);
        expectClose(actual, expected, 1e-9, `seed ${seed}, ${JSON.stringify(problem.options)}`);
      }
    });
  }

  holds("row order is irrelevant", ({ x, y, options, n }, random) => {
    const order = random.permutation(n);
    const original = smooth(x, y, options).y;
    const shuffled = smooth(take(x, order), take(y, order), options).y;
    return [shuffled, options.at ? take(original, order) : original];
  });

  holds("the origin, unit and direction of x are irrelevant", ({ x, y, options }, random) => {
    const unit = random.pick([-1, 1]) * 2 ** random.integer(-200, 200);
    const origin = random.integer(-1e7, 1e7);
    const moved = x.map((value) => unit * (origin + value));
    const window = options.bandwidth ? { bandwidth: Math.abs(unit) * options.bandwidth } : {};
    const curve = smooth(moved, y, { ...options, ...window }).y;
    return [unit < 0 && options.points ? curve.reverse() : curve, smooth(x, y, options).y];
  });

  holds("a shift and a scale of y carry through", ({ x, y, options }, random) => {
    const unit = random.pick([-1, 1]) * 10 ** random.integer(-100, 100);
    const origin = random.uniform(-1e4, 1e4);
    const moved = y.map((value) => unit * (origin + value));
    return [smooth(x, moved, options).y.map((value) => value / unit - origin), smooth(x, y, options).y];
  });

  holds("the curve of a sum is the sum of the curves", ({ x, y, options }, random) => {
    const plus = (left, right) => left.map((value, index) => value + right[index]);
    const noise = x.map(() => random.normal());
    return [smooth(x, plus(y, noise), options).y, plus(smooth(x, y, options).y, smooth(x, noise, options).y)];
  });

  holds("the scale of relative weights is irrelevant", ({ x, y, options }, random) => {
    const weights = x.map(() => random.uniform(0.2, 3));
    const scale = 10 ** random.integer(-150, 150);
    const scaled = weights.map((weight) => scale * weight);
    return [smooth(x, y, { ...options, weights: scaled }).y, smooth(x, y, { ...options, weights }).y];
  });

  holds("a frequency weight is that many copies of the row", ({ x, y, options, n }, random) => {
    const weights = Array.from(x, () => random.integer(1, 4));
    const extraCopies = weights.flatMap((count, row) => Array(count - 1).fill(row));
    const rows = [...x.keys(), ...extraCopies];
    const repeated = smooth(take(x, rows), take(y, rows), options).y;
    return [smooth(x, y, { ...options, weights, weightType: "frequency" }).y, repeated.subarray(0, n)];
  });

  holds("a missing row might as well be absent", ({ x, y, options }, random) => {
    const holed = y.map((value) => (random.uniform() < 0.1 ? NaN : value));
    const kept = [...x.keys()].filter((row) => !Number.isNaN(holed[row]));
    const curve = smooth(x, holed, options).y;
    return [options.at ? take(curve, kept) : curve, smooth(take(x, kept), take(y, kept), options).y];
  });

  holds("a polynomial of the fitted degree is reproduced, with its derivatives", ({ x, options }, random) => {
    const evaluate = (terms) => (t) => terms.reduceRight((sum, term) => sum * t + term, 0);
    const differentiate = (terms) => terms.slice(1).map((term, power) => (power + 1) * term);
    let terms = Array.from({ length: options.degree + 1 }, () => random.normal());
    const derivative = random.integer(0, options.degree);
    const curve = smooth(x, x.map(evaluate(terms)), { ...options, derivative });
    for (let order = 0; order < derivative; order++) terms = differentiate(terms);
    // A derivative is compared over a length like the narrowest window's.
    const overWindow = (values) => values.map((value) => value * 0.1 ** derivative);
    return [overWindow(curve.y), overWindow(curve.x.map(evaluate(terms)))];
  });
});
