// The same call on awkward designs, beside its time on uniform random x. A ratio far below 1 shows
// an input that falls off a fast path.
import { smooth } from "kernreg";
import { standardDeviation } from "../../web/support/numbers.js";
import { referenceFits } from "../../web/support/reference.js";
import { makeRows } from "../../web/support/shapes.js";
import { checkClose } from "../support/checks.js";
import { time } from "../support/timing.js";

const N = 200_000;
const BRIEF = { batchMs: 20, batches: 4, budgetMs: 300 };

const shapes = ["even", "sorted", "reversed", "skewed", "tied", "clustered", "timestamps", "one far x"];
const outputs = { "on a grid": undefined, "at every row": "data" };
const bandwidths = [0.0005, 0.2];
const kernels = ["gaussian", "epanechnikov"];

function timeShape(shape, { kernel, share, at }) {
  const rows = makeRows(shape, N);
  const bandwidth = share * rows.unit;
  const { ms, value } = time(() => smooth(rows.x, rows.y, { kernel, bandwidth, at }), BRIEF);
  return { ms, rows, bandwidth, curve: value };
}

/** The first point is a row's own x, in either output, so the data always support it. */
function checkFirstPoint({ rows, bandwidth, curve }, kernel) {
  const [constant, line] = referenceFits(rows, curve.x[0], kernel, bandwidth);
  const expected = (line.pivot > 1e-12 ? line : constant).derivatives[0];
  const scale = standardDeviation(rows.y);
  return checkClose([curve.y[0]], [expected], { tolerance: 1e-9, scale, against: "exact" });
}

function shapeJob(shape, output, kernel, share) {
  return {
    name: `${shape}, ${output}, ${kernel}, h = ${share}, n = 200,000`,
    peer: "ours on random x",
    run() {
      const settings = { kernel, share, at: outputs[output] };
      const baseline = timeShape("random", settings);
      const ours = timeShape(shape, settings);
      return { ours: ours.ms, peer: baseline.ms, check: checkFirstPoint(ours, kernel) };
    },
  };
}

export default shapes.flatMap((shape) =>
  Object.keys(outputs).flatMap((output) =>
    kernels.flatMap((kernel) => bandwidths.map((share) => shapeJob(shape, output, kernel, share))),
  ),
);
