// Series from R's `datasets` package, most with trend and season. Their true curve is unknown, so each
// replicate hides a tenth of the rows and scores the curve against those.
import { createRandom } from "../../../web/support/random.js";
import { timeR } from "../../support/peers.js";

const SERIES = [
  "AirPassengers",
  "co2",
  "nottem",
  "ldeaths",
  "USAccDeaths",
  "UKDriverDeaths",
  "JohnsonJohnson",
  "sunspot.year",
  "lynx",
  "Nile",
  "LakeHuron",
  "nhtemp",
];

function split(values, replicate) {
  const inner = createRandom(replicate + 1).permutation(values.length - 2);
  const hidden = new Set(inner.slice(0, Math.round(values.length / 10)).map((index) => index + 1));
  const times = [...values.keys()];
  const x = times.filter((time) => !hidden.has(time));
  const at = times.filter((time) => hidden.has(time));
  return { x, y: x.map((time) => values[time]), at, truth: at.map((time) => values[time]) };
}

export async function scenarios() {
  const results = Object.fromEntries(SERIES.map((name) => [name, `as.numeric(datasets::${name})`]));
  const { value } = await timeR({ call: "NULL", results });
  return SERIES.map((id) => ({ id, sample: (replicate) => split(value[id], replicate) }));
}
