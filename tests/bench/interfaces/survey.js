// What is timed in one runtime, and in which order.

export const INTERFACES = ["arrays", "rows", "Smoother", "worker", "worker, rows", "element"];
export const SIZES = [100, 1e4, 1e6];
export const MOST_SHAPE_RATIO = 3;
export const MOST_GROWTH = 13;

const SHAPES = ["even", "sorted", "reversed", "skewed", "tied", "clustered", "one far x"];
const BUDGET_MS = 15;
const WARM_UP_MS = 60;
/** A figure past its target is timed again for this long, lest one pause of the machine decide. */
const SECOND_LOOK_MS = 400;

function isOffered({ only, form = "series", curveOptions }, via, hasPage) {
  if (only) return only.includes(via);
  if (via === "Smoother") return Boolean(curveOptions);
  if (via === "element") return hasPage && Boolean(curveOptions) && !curveOptions(1).at;
  return via === "arrays" || via === "worker" || (via === "rows" && ["series", "predictors"].includes(form));
}

/** Milliseconds by call, size and interface, on timestamps. Every interface must give the same result. */
export async function timeInterfaces(measure, calls, hasPage) {
  const times = Object.fromEntries(calls.map(({ name }) => [name, {}]));
  for (const n of SIZES) {
    for (const call of calls.filter(({ most = n }) => n <= most)) {
      let expected;
      for (const via of INTERFACES.filter((name) => isOffered(call, name, hasPage))) {
        const task = { call: call.name, via, shape: "timestamps", n, budgetMs: BUDGET_MS };
        // The first call starts a worker or an engine, grows its heap and has its code optimised.
        if (n === SIZES[0] || call === calls[0]) await measure({ ...task, budgetMs: WARM_UP_MS });
        const { ms, size } = await measure(task);
        expected ??= size;
        if (!(Math.abs(size / expected - 1) < 1e-6)) {
          throw new Error(
            `${call.name} on ${n} rows gives ${size} through ${via}, but ${expected} otherwise.`,
          );
        }
        (times[call.name][n] ??= {})[via] = ms;
      }
    }
  }
  return times;
}

/** For each call on typed arrays, its worst `{ ratio, shape, n }` over even x, and over a tenth of the rows. */
export async function timeShapes(measure, calls, sizes) {
  const shaped = calls.filter(({ only, form, most = Infinity }) => !only && form !== "file" && most >= 1e5);
  const times = new Map();
  const worst = Object.fromEntries(shaped.map(({ name }) => [name, {}]));
  for (const shape of SHAPES) {
    for (const n of sizes) {
      for (const { name: call } of shaped.filter(({ most = n }) => n <= most)) {
        const time = async (budgetMs) => (await measure({ call, via: "arrays", shape, n, budgetMs })).ms;
        const bases = {
          shape: times.get(`${call} even ${n}`),
          growth: times.get(`${call} ${shape} ${n / 10}`),
        };
        // Every ratio rests on the time for even x, which comes first and so would be the coldest.
        if (shape === "even") await time(WARM_UP_MS);
        let ms = await time(BUDGET_MS);
        const isPast = ms > MOST_SHAPE_RATIO * bases.shape || ms > MOST_GROWTH * bases.growth;
        if (isPast && ms < SECOND_LOOK_MS) ms = Math.min(ms, await time(Math.min(2 * ms, SECOND_LOOK_MS)));
        times.set(`${call} ${shape} ${n}`, ms);
        for (const [kind, base] of Object.entries(bases)) {
          if (ms / base > (worst[call][kind]?.ratio ?? 0))
            worst[call][kind] = { ratio: ms / base, shape, n, ms };
        }
      }
    }
  }
  return worst;
}
