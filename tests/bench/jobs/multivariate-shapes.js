// Each call on its slowest awkward design, beside its time on uniform random columns; and on ten times the rows.
import { additive, kernelRidge, learnMetric, partiallyLinear, regress } from "kernreg/multivariate";
import { coreset } from "kernreg/summary";
import { mapColumns } from "../../web/multivariate/support.js";
import { makeRows } from "../../web/support/shapes.js";
import { time } from "../support/timing.js";

const SHAPES = ["sorted", "reversed", "skewed", "tied", "clustered", "one far x"];
// A second batch matters: a path that the warming missed runs unoptimised code the first time.
const BRIEF = { batchMs: 5, batches: 2, budgetMs: 350 };
// For the calls that cost locations × rows in a window.
const MOST_PAIRS = 1e6;

/** Two columns of one shape. Were both in order, they would lie on a line, so only the first is. */
function makeTable(shape, n) {
  const across = makeRows(shape, n, 1);
  const up = makeRows(["sorted", "reversed"].includes(shape) ? "random" : shape, n, 2);
  const y = across.y.map((value, row) => value + up.y[row]);
  return { X: { a: across.x, b: up.x }, y, n };
}

function ask(model, question) {
  const answer = question(model);
  model.dispose();
  return answer;
}

const firstRows = (X, count) => mapColumns(X, (values) => values.subarray(0, count));

// A very small window holds a few uniform rows, and a very large one all of them.
const windows = {
  small: (n) => ({ h: 1 / Math.sqrt(n), span: Math.min(0.3, 30 / n), locations: Math.min(n, 900) }),
  large: (n) => ({ h: 3, span: 0.75, locations: Math.max(4, Math.min(n, MOST_PAIRS / n)) }),
};

/** Each takes a table, a window, and a function that fits with the window's bandwidth and more options. */
const localCalls = {
  "`predict` at 10,000 rows at most": ({ X }, _, fit) =>
    ask(fit(), (model) => model.predict(firstRows(X, 1e4))),
  "`gradient`": ({ X }, _, fit) => ask(fit(), (model) => model.gradient(firstRows(X, 2000)).a),
  "`grid`": (_, __, fit) => ask(fit(), (model) => model.grid().values),
  "`interval`": ({ X }, { locations }, fit) =>
    ask(fit(), (model) => model.interval(firstRows(X, locations)).se),
  "a compact kernel": ({ X }, { locations }, fit) =>
    ask(fit({ kernel: "epanechnikov" }), (model) => model.predict(firstRows(X, locations))),
  "a family": ({ X, y }, { h, locations }) => {
    const model = regress(
      X,
      y.map((value) => Number(value > 0)),
      { bandwidth: { a: h, b: h }, family: "binomial" },
    );
    return ask(model, () => model.predict(firstRows(X, locations)));
  },
  "a span on a grid": ({ X, y }, { span, locations }) =>
    ask(
      regress(X, y, { span }),
      (model) => model.grid({ points: Math.ceil(Math.sqrt(locations)), blank: false }).values,
    ),
  "`coreset`": ({ X, y }, { h }) => coreset(X, y, { bandwidth: { a: h, b: h } }).y,
};

function localCall(name, size) {
  return (table) => {
    const window = windows[size](table.n);
    const fit = (more) => regress(table.X, table.y, { bandwidth: { a: window.h, b: window.h }, ...more });
    return localCalls[name](table, window, fit);
  };
}

const modelCall =
  (fit, options) =>
  ({ X, y }) =>
    ask(fit(X, y, options), (model) => model.predict(firstRows(X, 20)));
const modelCalls = {
  "`regress` with no options": modelCall(regress),
  "`additive`": modelCall(additive),
  "`partiallyLinear`": modelCall(partiallyLinear, { linear: "b", bandwidth: "rule-of-thumb" }),
  "`kernelRidge`": modelCall(kernelRidge, { gamma: 1, alpha: 0.1, landmarks: 50 }),
  "`learnMetric`": modelCall(learnMetric),
};

function timeCall(call, table) {
  const { ms, value } = time(() => call(table), BRIEF);
  if (!value.some(Number.isFinite)) throw new Error("No value is finite");
  return ms;
}

/** The engine is compiled for speed only once it has run for a while. */
function warmUp(call, n) {
  time(() => call(makeTable("random", Math.min(n, 2000))), { batchMs: 20, batches: 2, budgetMs: 100 });
}

function shapeJob(name, call, n, shapes = SHAPES) {
  return {
    name: `${name}, n = ${n.toLocaleString("en-US")}`,
    peer: "ours on random columns",
    target: 1 / 3,
    run() {
      warmUp(call, n);
      const timeAll = () => [...shapes, "random"].map((shape) => timeCall(call, makeTable(shape, n)));
      // The first designs would pay for what is left of the warming.
      if (n <= 100) timeAll();
      const times = timeAll();
      const peer = times.pop();
      const ours = Math.max(...times);
      return { ours, peer, check: `slowest: ${shapes[times.indexOf(ours)]}` };
    },
  };
}

function growthJob(name, call) {
  return {
    name: `${name}, n = 1,000,000 against 100,000`,
    peer: "ours on a tenth of the rows",
    target: 1 / 13,
    run() {
      warmUp(call, 1e5);
      const peer = timeCall(call, makeTable("random", 1e5));
      return { ours: timeCall(call, makeTable("random", 1e6)), peer };
    },
  };
}

const everyLocal = Object.keys(localCalls).flatMap((name) =>
  Object.keys(windows).map((size) => [`${name}, ${size} window`, localCall(name, size)]),
);
const everyCall = [...everyLocal, ...Object.entries(modelCalls)];

const linearCalls = everyCall.filter(([name]) => !/`interval`|compact|family|span/.test(name));

export default [
  ...[100, 1e4].flatMap((n) => everyCall.map(([name, call]) => shapeJob(name, call, n))),
  // Only these two designs are ever slow. `partiallyLinear` is `predict` at every row, twice.
  ...everyCall
    .filter(([name]) => name !== "`partiallyLinear`")
    .map(([name, call]) => shapeJob(name, call, 1e6, ["skewed", "clustered"])),
  ...linearCalls.map(([name, call]) => growthJob(name, call)),
];
