// Seeded calls of every entry point, whose results must be the same to the bit wherever they run.
import * as core from "kernreg";
import * as image from "kernreg/image";
import * as multivariate from "kernreg/multivariate";
import * as summary from "kernreg/summary";
import * as table from "kernreg/table";
import * as worker from "kernreg/worker";

// The data need only arithmetic: Math.sin and its kin round differently from one browser to the next.
let state = 1;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const list = (length, valueAt) => Array.from({ length }, (_, index) => valueAt(index));

const x = list(3000, uniform);
const y = x.map((value) => 20 * value * (value - 0.4) * (value - 0.9) + uniform());
const weights = list(3000, uniform);
const counts = y.map((value) => Math.floor(2 * Math.abs(value)));
const rows = list(300, (i) => {
  const [a, b, group] = [uniform(), uniform(), "pqr"[i % 3]];
  const date = new Date(Date.UTC(2024, 0, 1 + i, i % 24));
  return { a, b, group, date, text: date.toJSON().slice(0, 16), y: a * b + (i % 3) + 0.1 * uniform() };
});
const picture = {
  data: list(24 * 20 * 3, (i) => (i % 72 > 30 ? 180 : 40) + 40 * uniform()),
  width: 24,
  height: 20,
};
const known = Uint8Array.from(list(24 * 20, () => uniform() < 0.6));

const DATES = `2024-03-15|2024-03-15 10:30|2024-03-15T10:30:15.25+05:30|2024/3/15|15/03/2024|15.03.2024 1:05 PM|
15-Mar-24|March 15, 2024|Mar 2024|2024 Q1|Fri, 15 Mar 2024 10:30:00 GMT|0099-01-01|2024-02-30`;
const NUMBERS =
  "1,234.5|$5|(5)|1e-320|0.1234567890123456789|12345678901234567890|45%|−3|NA|pending|１２|1 234";
const columnOf = (cells) =>
  `x\ty\n${cells
    .split(/\|\n?/)
    .map((cell, i) => `${i}\t${cell}\n`)
    .join("")}`;

const files = {
  dates: [columnOf(DATES)],
  numbers: [columnOf(NUMBERS)],
  semicolons: ["Report\r\n\r\nDatum;Größe\r\n01.02.2024;1.234,5\r\n02.02.2024;2,5\r\nSumme;3\r\n"],
  JSON: [JSON.stringify(rows)],
  "JSON Lines": [rows.map((row) => JSON.stringify(row)).join("\n")],
  "Windows-1252": [Uint8Array.of(0x78, 0x2c, 0x80, 0xe9, 10, 49, 44, 50), { encoding: "windows-1252" }],
  "UTF-16": [new Uint8Array(Uint16Array.from("\ufeffé\ty\n1\t2", (letter) => letter.charCodeAt(0)).buffer)],
};

const kernelNames = Object.keys(core.kernels);
const curveOptions = [
  {},
  { interval: 0.95, weights },
  { interval: { kind: "simultaneous" }, derivative: 1 },
  { bandwidth: 0.05, interval: { method: "bootstrap", seed: 3 } },
  { bandwidth: 0.05, interval: { kind: "prediction" } },
  { bandwidth: 0.02, degree: 3, derivative: 2, at: "data" },
  { bandwidth: 0.05, algorithm: "binned" },
  { bandwidth: 0.05, algorithm: "direct" },
  { span: 0.2, robust: true },
  { neighbors: 25, kernel: "uniform", degree: 0 },
  ...kernelNames.map((kernel) => ({ kernel, bandwidth: 0.1, degree: 0 })),
  ...["local-polynomial", "priestley-chao", "gasser-muller"].map((estimator) => ({ estimator })),
];
const selectors = ["rule-of-thumb", "plugin", "cv", "gcv", "aicc", "oscv", "bagged-cv", "bootstrap"];
const fields = { x: ["a", "b"], y: "y" };

const predictions = async (model) => (await model).predict(rows);
const create = (Class, ...args) => (Class.create ? Class.create(...args) : new Class(...args));

/** Each call takes the package's functions, either the synchronous ones or the worker's. */
const calls = [
  ...curveOptions.map((options, i) => [`smooth ${i}`, (k) => k.smooth(x, y, options)]),
  ...selectors.map((method) => [method, (k) => k.selectBandwidth(x, y, { method })]),
  ...Object.entries(files).map(([name, args]) => [name, (k) => k.readTable(...args)]),
  ...Object.entries({
    poisson: (k) => k.smooth(x, counts, { family: "poisson", bandwidth: 0.1, interval: 0.9 }),
    binomial: (k) =>
      k.smooth(
        x,
        y.map((value) => value > 0.5),
        { family: "binomial", span: 0.3 },
      ),
    Dates: (k) => k.smooth(rows, { x: "date", y: "y", bandwidth: "1 month" }),
    "dates as text": async (k) =>
      k.toRows(await k.smooth(rows, { x: "text", y: "y", derivative: 1, per: "year" })),
    lowess: (k) => k.lowess(x, y),
    loess: (k) => k.loess(x, y, { interval: 0.95, points: 50 }),
    density: (k) => k.density(y),
    spline: (k) => k.spline(x, y, { interval: 0.95 }),
    smoothGroups: async (k) => [...(await k.smoothGroups(rows, { by: "group", x: "a", y: "y" }))],
    asymptotics: (k) => k.asymptotics({ n: 500, sigma: 0.3, derivatives: [1, 2, 3, 4, 5] }),
    async Smoother(k) {
      const smoother = await create(k.Smoother, x, y);
      return Promise.all([smoother.smooth({ adjust: 2 }), smoother.diagnose(), smoother.influence(0.3)]);
    },
    async Summary(k) {
      const sums = await create(k.Summary, { resolution: 0.01 });
      await sums.add(x, y, weights);
      return Promise.all([sums.toJSON(), sums.smooth({ interval: 0.95 })]);
    },
    coreset: (k) => k.coreset(rows, { ...fields, bandwidth: { a: 0.5, b: 0.5 } }),
    async regress(k) {
      const model = await k.regress(rows, { x: ["a", "date", "group"], y: "y" });
      return Promise.all([model.bandwidth, model.interval(rows), model.gradient(rows)]);
    },
    grid: async (k) => (await k.regress(rows, { ...fields, bandwidth: "cv" })).grid(),
    additive: (k) => predictions(k.additive(rows, fields)),
    kernelRidge: (k) => predictions(k.kernelRidge(rows, fields)),
    learnMetric: (k) => predictions(k.learnMetric(rows, fields)),
    partiallyLinear: (k) => predictions(k.partiallyLinear(rows, { y: "y", linear: ["b"], smooth: ["a"] })),
    denoise: (k) => k.denoise(picture),
    bilateral: (k) => k.denoise(picture, { method: "bilateral" }),
    inpaint: (k) => k.inpaint(picture, known),
    upscale: (k) => k.upscale(picture, 1.5),
    steeringKernels: (k) => k.steeringKernels(picture),
    workbook: (k, workbook) => k.readTable(Uint8Array.from(workbook)),
  }),
];

const synchronousCalls = Object.entries({
  kernels: () => kernelNames.map((name) => [core.kernels[name], core.kernels[name].evaluate(0.3)]),
  writeCsv: () => table.writeCsv(table.parseTable(files.JSON[0])),
  summarySql: () =>
    summary.summarySql({ dialect: "duckdb", table: "t", x: "x", y: "y", resolution: "1 month" }),
});

/** A number's shortest decimal form tells its bits, but for the sign of 0. */
function exactly(_, value) {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : String(value);
  return ArrayBuffer.isView(value) ? Array.from(value) : value;
}

async function digest(result) {
  const bytes = new TextEncoder().encode(JSON.stringify(result, exactly));
  return `${bytes.length}: ${new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join(" ")}`;
}

/** A digest of each result, by name. `workbook` holds the bytes of an xlsx file. */
export async function digests(workbook) {
  const here = { ...core, ...image, ...multivariate, ...summary, ...table };
  const found = { here: {}, worker: {}, synchronous: {} };
  for (const [name, call] of calls) {
    found.here[name] = await digest(await call(here, workbook));
    found.worker[name] = await digest(await call(worker, workbook));
  }
  for (const [name, call] of synchronousCalls) found.synchronous[name] = await digest(call());
  return found;
}
