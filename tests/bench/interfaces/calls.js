// The public functions as the benchmark calls them. `run(k, data, unit)` takes the package's functions,
// synchronous or the worker's; the arguments that stand for the rows; and the length of the data's bulk.
// It gives a column of the result. `most` bounds the rows of a call that is not meant to be linear.

/** `data` is `[x, y]`, or `[rows, fields]`, whose options go beside the fields. */
function withOptions([first, second], options) {
  return ArrayBuffer.isView(second) ? [first, second, options] : [first, { ...second, ...options }];
}

export const create = (Class, ...args) => (Class.create ? Class.create(...args) : new Class(...args));

function series(name, functionName, options = () => ({})) {
  return {
    name,
    run: async (k, data, unit) => (await k[functionName](...withOptions(data, options(unit)))).y,
  };
}

/** A call of `smooth`, which a `Smoother` and the element can make as well. */
const curve = (name, options) => ({ ...series(name, "smooth", options), curveOptions: options });

const OUTPUTS = { grid: {}, "every row": { at: "data" } };
const WIDTHS = { small: 0.0005, large: 0.2 };

const curves = Object.entries(OUTPUTS).flatMap(([output, at]) => [
  curve(`default, ${output}`, () => at),
  ...["gaussian", "epanechnikov"].flatMap((kernel) =>
    Object.entries(WIDTHS).map(([width, share]) =>
      curve(`${kernel}, ${width}, ${output}`, (unit) => ({ kernel, bandwidth: share * unit, ...at })),
    ),
  ),
]);

async function dispose(object, use) {
  const result = await use(await object);
  (await object).dispose();
  return result;
}

function model(name, most, options = () => ({})) {
  const fit = (k, data, unit) => k[name](...withOptions(data, options(unit)));
  const at = (unit, origin) => ({ x: [origin + unit / 2], z: [0.5] });
  return {
    name,
    form: "predictors",
    most,
    run: (k, data, unit, origin) => dispose(fit(k, data, unit), (fitted) => fitted.predict(at(unit, origin))),
  };
}

export const calls = [
  ...curves,
  curve("default, band", () => ({ interval: 0.95 })),
  series("lowess, once", "lowess", () => ({ robust: 0 })),
  series("loess, grid", "loess", () => ({ points: 401 })),
  series("spline", "spline"),
  {
    name: "density",
    run: async (k, [x, y]) => (await k.density(x, y.x && { x: y.x })).y,
  },
  {
    name: "selectBandwidth",
    run: async (k, data) => [(await k.selectBandwidth(...withOptions(data, { method: "plugin" }))).bandwidth],
  },
  {
    name: "smoothGroups",
    only: ["rows", "worker, rows"],
    async run(k, data, unit) {
      const groups = await k.smoothGroups(...withOptions(data, { by: "group", bandwidth: 0.2 * unit }));
      return groups.get("north").y;
    },
  },
  {
    name: "Summary",
    run: (k, data, unit) =>
      dispose(create(k.Summary, { resolution: unit / 256 }), async (summary) => {
        await summary.add(...data);
        return (await summary.smooth({ bandwidth: 0.2 * unit })).y;
      }),
  },
  model("regress", Infinity, (unit) => ({ bandwidth: { x: 0.1 * unit, z: 0.1 } })),
  model("additive", 1e5),
  {
    name: "partiallyLinear",
    form: "predictors",
    only: ["arrays", "worker"],
    most: 1e4,
    run: (k, [X, y]) => dispose(k.partiallyLinear(X, y, { linear: ["z"] }), (fit) => [fit.coefficients.z]),
  },
  {
    name: "coreset",
    form: "predictors",
    run: async (k, data, unit) =>
      (await k.coreset(...withOptions(data, { bandwidth: { x: 0.1 * unit, z: 0.1 } }))).y,
  },
  model("kernelRidge", 100),
  model("learnMetric", 100),
  { name: "readTable", form: "file", run: async (k, [file]) => (await k.readTable(file)).columns[1].values },
  { name: "denoise", form: "image", most: 1e4, run: async (k, [image]) => (await k.denoise(image)).data },
  { name: "upscale", form: "image", most: 1e4, run: async (k, [image]) => (await k.upscale(image, 2)).data },
  {
    name: "inpaint",
    form: "image",
    most: 1e4,
    run: async (k, [image]) =>
      (
        await k.inpaint(
          image,
          Uint8Array.from(image.data, (_, i) => i % 7 < 3),
        )
      ).data,
  },
];
