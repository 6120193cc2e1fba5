// regress, the models that do not rest on the default curve, and coresets.
import { kernelRidge, learnMetric, partiallyLinear, regress } from "kernreg/multivariate";
import { coreset, mergeCoresets } from "kernreg/summary";
import { table } from "./support/designs.js";
import { cross, KERNELS, some } from "./support/grid.js";
import { label, matchRecorded, outcome } from "./support/recording.js";

const rows = table(140);
const points = table(12, 21);

// A search along gradients carries a change in the last digit of y to about 1e-8 in what it finds.
const SEARCH_TOLERANCE = 1e-6;
const isSearched = ({ bandwidth, span, alpha }) => !(bandwidth?.b ?? bandwidth?.matrix ?? span ?? alpha);

matchRecorded(import.meta.url, (add) => {
  const models = (fit, list, read, data = rows) => {
    for (const given of list) {
      const options = { x: ["a", "b"], y: given.family ?? "y", ...given };
      if (options.smooth) delete options.x;
      const call = () => {
        const model = fit(data, options);
        try {
          return { ...model, predictors: undefined, predict: model.predict(points), ...read(model) };
        } finally {
          model.dispose();
        }
      };
      add(label(fit.name, `n=${data.length}`, given), call, isSearched(given) ? SEARCH_TOLERANCE : undefined);
    }
  };

  const bandwidth = { a: 1.2, b: 1.5 };
  const slopes = (model) => ({ gradient: model.gradient(points) });
  const weights = [undefined, "weight"];
  const shape = ["product", "spherical"];
  models(
    regress,
    some(16, { bandwidth: [bandwidth], kernel: KERNELS, degree: [0, 1, 2], shape, weights }),
    slopes,
  );
  models(
    regress,
    [
      ...cross({
        bandwidth: ["auto", "cv", "aicc", "rule-of-thumb"],
        x: [
          ["a", "b"],
          ["a", "region"],
        ],
      }),
      ...cross({ bandwidth: [bandwidth], algorithm: ["binned", "direct"] }),
      { span: 0.6, degree: 2 },
      { span: 0.3, bandwidth, adjust: 1.2 },
      {
        bandwidth: {
          matrix: [
            [1, 0.3],
            [0.3, 0.8],
          ],
        },
      },
      { x: ["a", "grade"], types: { grade: "ordered" } },
      { x: ["date", "a"], bandwidth: { date: "60 days" } },
    ],
    slopes,
  );
  const bands = (model) => ({
    pointwise: model.interval(points),
    prediction: outcome(() => model.interval(points, { kind: "prediction", level: 0.8 }).upper),
    uncorrected: model.interval(points, { bias: "ignore" }).lower,
    grid: model.grid({ x: "a", y: "b", points: 12 }).values,
  });
  models(
    regress,
    [
      ...cross({ bandwidth: [bandwidth], family: ["binomial", "poisson"] }),
      { bandwidth, weights: "weight", weightType: "frequency" },
      { x: ["a", "b", "region"] },
    ],
    bands,
  );
  models(
    regress,
    [{ bandwidth: { a: 0.2, b: 0.3 } }],
    (model) => ({ grid: model.grid().values }),
    table(20_000),
  );

  models(
    partiallyLinear,
    [
      { linear: ["grade", "region"], smooth: ["a"], algorithm: "exact" },
      { linear: ["grade"], smooth: ["a", "b"], bandwidth, weights: "weight" },
    ],
    (model) => ({ smooth: model.smooth(points) }),
  );

  const fixed = { gamma: [0.5], alpha: [0.3] };
  models(
    kernelRidge,
    [
      ...cross({ kernel: ["rbf", "laplacian", "matern", "polynomial"], ...fixed, weights }),
      ...cross({ ...fixed, landmarks: [30] }),
      ...cross({ ...fixed, center: [false], scale: [false] }),
      { kernel: "linear", alpha: 1 },
      { x: ["a", "b", "c"] },
      { linear: ["region"] },
    ],
    (model) => ({ variance: model.variance(points) }),
  );

  models(
    learnMetric,
    [...cross({ form: ["auto", "scalar", "diagonal", "full"] }), { x: ["a", "b", "c"], rank: 2 }],
    (model) => ({ transform: model.transform(points) }),
  );

  for (const options of [{}, { bandwidth, cellWidth: 0.3, weights: "weight" }, { x: ["a", "region"] }]) {
    add(label("coreset", options), () => coreset(rows, { x: ["a", "b"], y: "y", ...options }));
  }
  add("mergeCoresets", () =>
    mergeCoresets(
      [rows.slice(0, 60), rows.slice(60)].map((part) => coreset(part, { x: ["a", "b"], y: "y", bandwidth })),
    ),
  );
});
