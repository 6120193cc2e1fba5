// Times one call through one interface. This module runs in Node and in the browsers alike.
import * as core from "kernreg";
import "kernreg/element";
import * as image from "kernreg/image";
import * as multivariate from "kernreg/multivariate";
import * as summary from "kernreg/summary";
import * as table from "kernreg/table";
import * as worker from "kernreg/worker";
import { makeRows } from "../../web/support/shapes.js";
import { calls } from "./calls.js";

const synchronous = { ...core, ...image, ...multivariate, ...summary, ...table };
const BATCH_MS = 4;
const GROUPS = ["north", "south", "east"];

function once(make) {
  let made;
  return () => (made ??= make());
}

/** One sample in each form that a call takes, made when first asked for. */
function makeSample(shape, n) {
  const { x, y, unit, origin } = makeRows(shape, n);
  const z = once(() => makeRows("random", n, 2).x);
  const rows = once(() =>
    Array.from(x, (time, i) => ({ x: new Date(time), y: y[i], z: z()[i], group: GROUPS[i % 3] })),
  );
  const lines = () => Array.from(x, (value, i) => `${value},${y[i].toFixed(4)}\n`).join("");
  const picture = () => ({ data: y.map((value) => 128 + 40 * value), width: n ** 0.5, height: n ** 0.5 });
  return {
    key: `${shape} ${n}`,
    unit,
    origin,
    columns: {
      series: () => [x, y],
      predictors: () => [{ x, z: z() }, y],
      file: once(() => [new Blob(["x,y\n", lines()])]),
      image: once(() => [picture()]),
    },
    rows: {
      series: () => [rows(), { x: "x", y: "y" }],
      predictors: () => [rows(), { x: ["x", "z"], y: "y" }],
    },
  };
}

function through(functions, layout) {
  return ({ run, form = "series" }, sample) => {
    const data = sample[layout][form]();
    return { job: () => run(functions, data, sample.unit, sample.origin) };
  };
}

/** A slider's step: the data are prepared, and the bandwidth is new. */
function throughSmoother({ curveOptions }, { columns, unit }) {
  const smoother = new core.Smoother(...columns.series());
  smoother.smooth(curveOptions(unit));
  let steps = 0;
  return {
    job: () => smoother.smooth({ ...curveOptions(unit), adjust: 1 + 1e-12 * ++steps }).y,
    end: () => smoother.dispose(),
  };
}

/** From new data to the `fit` event, which follows the drawing. */
function throughElement({ curveOptions }, { columns, unit }) {
  const [x, y] = columns.series();
  const figure = document.body.appendChild(document.createElement("kernreg-plot"));
  for (const [name, value] of Object.entries(curveOptions(unit))) figure.setAttribute(name, value);
  const { promise: failure, reject } = Promise.withResolvers();
  figure.addEventListener("error", ({ detail }) => reject(detail));
  const fitted = () => new Promise((resolve) => figure.addEventListener("fit", resolve, { once: true }));
  return {
    async job() {
      figure.data = { x, y };
      return (await Promise.race([fitted(), failure])).detail[0].y;
    },
    end: () => figure.remove(),
  };
}

const interfaces = {
  arrays: through(synchronous, "columns"),
  rows: through(synchronous, "rows"),
  Smoother: throughSmoother,
  worker: through(worker, "columns"),
  "worker, rows": through(worker, "rows"),
  element: throughElement,
};

/** The least time of a call in a few batches, each long enough for the clock. A long call is made just once. */
async function time(job, budgetMs) {
  const deadline = performance.now() + budgetMs;
  let ms = Infinity;
  let values;
  do {
    const start = performance.now();
    let count = 0;
    for (; performance.now() < start + BATCH_MS; count++) values = await job();
    ms = Math.min(ms, (performance.now() - start) / Math.max(count, 1));
  } while (performance.now() < deadline);
  return { ms, values };
}

let sample;

/** `{ ms, size }`, where `size` is the mean magnitude of the result, by which interfaces are compared. */
export async function measure({ call, via, shape, n, budgetMs }) {
  if (sample?.key !== `${shape} ${n}`) sample = makeSample(shape, n);
  const { job, end } = interfaces[via](
    calls.find(({ name }) => name === call),
    sample,
  );
  try {
    const { ms, values } = await time(job, budgetMs);
    let [sum, count] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      sum += Math.abs(values[i]);
      count++;
    }
    if (count === 0) throw new Error(`${call} through ${via} gave nothing on ${sample.key} rows.`);
    return { ms, size: sum / count };
  } finally {
    end?.();
  }
}
