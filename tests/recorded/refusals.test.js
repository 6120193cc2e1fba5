// Which options are refused together, and with which code.
import { density, loess, lowess, selectBandwidth, smooth, Smoother, spline } from "kernreg";
import { Summary } from "kernreg/summary";
import { cross, logistic, SELECTORS, TEXTBOOK_ESTIMATORS } from "./support/grid.js";
import { label, matchRecorded, outcome } from "./support/recording.js";

// y suits every family, and x may be taken for milliseconds.
const x = Array.from({ length: 24 }, (_, row) => 2 * row + Math.sin(row));
const y = x.map((value, row) => 0.5 + 0.3 * Math.sin(value / 8) + 0.1 * Math.sin(row * row));
const weights = x.map((_, row) => 1 + (row % 3));

const OPTIONS = [
  ...cross({ kernel: ["uniform", "gaussian4", logistic] }),
  ...cross({ degree: [0, 1, 2] }),
  ...cross({ bandwidth: [1, 9, "9 ms", "auto", ...SELECTORS, "bootstrap"] }),
  { span: 0.5 },
  { neighbors: 12 },
  { adjust: 1.5 },
  ...cross({ derivative: [0, 1, 2, 3] }),
  { per: "week" },
  { temporal: true },
  ...cross({ robust: [false, true] }),
  ...cross({ family: ["gaussian", "binomial"] }),
  ...cross({ interval: [0.9, { kind: "prediction" }] }),
  { correlation: "none" },
  { boundary: "none" },
  ...cross({ algorithm: ["exact", "binned", "direct"] }),
  { bins: 50 },
  { points: 3 },
  { at: [20] },
  { weights },
  { weights, weightType: "frequency" },
];

const OUT_OF_RANGE = [
  ...[{ kernel: "box" }, { degree: 4 }, { bandwidth: 0 }, { span: 0 }, { neighbors: 1.5 }, { adjust: -1 }],
  ...[{ derivative: 4 }, { robust: 101 }, { interval: 95 }, { points: 1 }, { bins: 1 }, { unknown: 1 }],
  ...[{ weights: [1] }, { weights: weights.map((weight) => -weight) }, { at: [Infinity] }],
];

/** Under each code, the options that `call` refuses with it. */
function refusals(call, list) {
  const byCode = { "invalid-option": [], "invalid-data": [] };
  for (const options of list) {
    const { refused } = outcome(() => call(options));
    if (refused) (byCode[refused] ??= []).push(label(options));
  }
  const names = Object.values(byCode).map((labels) => labels.join(", "));
  return { option: names[0], data: names[1], other: names.slice(2).join(", ") };
}

function calling(create, method, ...args) {
  return (options) => {
    const held = create();
    try {
      return held[method](...args, options);
    } finally {
      held.dispose();
    }
  };
}

const smoother = () => new Smoother(x, y);
const CALLS = {
  smooth: (options) => smooth(x, y, options),
  lowess: (options) => lowess(x, y, options),
  loess: (options) => loess(x, y, options),
  spline: (options) => spline(x, y, options),
  density: (options) => density(x, options),
  selectBandwidth: (options) => selectBandwidth(x, y, options),
  influence: calling(smoother, "influence", 20),
  diagnose: calling(smoother, "diagnose"),
  Summary: calling(() => new Summary({ resolution: 0.5 }).add(x, y), "smooth"),
};

matchRecorded(import.meta.url, (add) => {
  const estimators = cross({ estimator: ["adaptive", ...TEXTBOOK_ESTIMATORS] });
  for (const [name, call] of Object.entries(CALLS)) {
    add(name, () => refusals(call, [...estimators, ...OPTIONS, ...OUT_OF_RANGE]));
  }
  for (const estimator of [{}, ...estimators]) {
    OPTIONS.forEach((first, index) => {
      const later = OPTIONS.slice(index + 1).filter((second) => !(Object.keys(second)[0] in first));
      const call = (second) => {
        const options = { ...estimator, ...first, ...second };
        return smooth(x, y, options.at ? options : { points: 2, ...options });
      };
      add(label("pairs", estimator, first), () => {
        const alone = outcome(() => call({})).refused;
        if (!alone) return refusals(call, later);
        // Most pairs then share that code, so the exceptions are listed.
        const unlike = later.flatMap((second) => {
          const code = outcome(() => call(second)).refused ?? "accepted";
          return code === alone ? [] : `${label(second)} ${code}`;
        });
        return { alone, unlike: unlike.join(", ") };
      });
    });
  }
});
