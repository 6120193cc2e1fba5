import * as local from "kernreg";
import * as localTables from "kernreg/table";
import * as worker from "kernreg/worker";
import Papa from "papaparse";
import { makeRows } from "../../web/support/shapes.js";
import { checkClose } from "../support/checks.js";
import { timeAsync } from "../support/timing.js";

const N = 1e6;
const minuteOf = (x) => new Date(Date.UTC(2020, 0, 1) + 60_000 * Math.round(2e6 * x));
const american = (date) =>
  `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${date.getUTCFullYear()} ${date.toJSON().slice(11, 16)}`;

/** Each gives a row's text, and the x that it holds. */
const spellings = {
  "numbers of 17 digits": (x, y) => [`${x},${y}`, x],
  "numbers of 6 digits": (x, y) => [`${x.toFixed(6)},${y.toFixed(6)}`, +x.toFixed(6)],
  "ISO times": (x, y) => [`${minuteOf(x).toJSON()},${y.toFixed(6)}`, +minuteOf(x)],
  "American times": (x, y) => [`${american(minuteOf(x))},${y.toFixed(6)}`, +minuteOf(x)],
};

function makeFile(spell) {
  const { x, y } = makeRows("random", N);
  const rows = Array.from(x, (value, i) => spell(value, y[i]));
  const file = new Blob([`x,y\n${rows.map(([text]) => text).join("\n")}`]);
  return { file, x: Float64Array.from(rows, ([, value]) => value), y };
}

const firstCurve = (spelling, place, { readTable, smooth }) => ({
  name: `A million rows of ${spelling}: file to default curve with a band, ${place}`,
  peer: "Papa Parse, to strings",
  target: 1 / 1.5,
  async run() {
    const { file, x, y } = makeFile(spellings[spelling]);
    const ours = await timeAsync(async () => {
      const [xs, ys] = (await readTable(file)).columns;
      return smooth(xs.values, ys.values, { interval: 0.95 });
    });
    const peer = await timeAsync(async () => Papa.parse(await file.text()).data.length);
    const check = checkClose(ours.value.y, local.smooth(x, y).y, { tolerance: 1e-5, against: "the source" });
    return { ours: ours.ms, peer: peer.ms, check };
  },
});

export default [
  ...Object.keys(spellings).map((spelling) =>
    firstCurve(spelling, "on this thread", { ...local, ...localTables }),
  ),
  firstCurve("ISO times", "in workers", worker),
];
