// A result reduced to a few numbers a field, and the comparison of two such digests.
import { createRandom } from "../../web/support/random.js";

const DIGITS = 11;

const isNumbers = (value) =>
  ArrayBuffer.isView(value) || (Array.isArray(value) && value.length > 0 && typeof value[0] === "number");

/** JSON has no NaN or Infinity, so those are kept as text. */
function rounded(number) {
  if (!Number.isFinite(number)) return String(number);
  return Number.isInteger(number) ? number : Number(number.toPrecision(DIGITS));
}

/**
 * `[length, least, greatest, checksum]` of the finite values, and then a hash of the others and their places,
 * if there are any. The checksum's weights are random, so that it moves when any one value does.
 */
function digestNumbers(values) {
  const random = createRandom(1);
  let [least, greatest, checksum, gaps] = [Infinity, -Infinity, 0, 0];
  for (const [index, value] of values.entries()) {
    const weight = random.pick([-1, 1]) * random.uniform(0.5, 1.5);
    if (Number.isFinite(value)) {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      checksum += weight * value;
    } else {
      gaps = ((gaps * 31 + 3 * index + (Math.sign(value) || 0) + 1) % 99_991) + 1;
    }
  }
  const moments = [least, greatest, checksum / Math.sqrt(values.length)].map(rounded);
  return [values.length, ...moments, ...(gaps ? [gaps] : [])];
}

/** One entry for each field, named by its path. Warnings are counted, so that their wording may change. */
export function digest(value, path = "") {
  if (value === undefined) return {};
  const name = path || "value";
  if (name.endsWith("warnings")) return { [name]: value.length };
  if (isNumbers(value)) return { [name]: digestNumbers(value) };
  if (typeof value === "number") return { [name]: rounded(value) };
  if (value instanceof Date) return { [name]: value.toISOString() };
  if (typeof value !== "object" || value === null) return { [name]: value };
  if (Array.isArray(value) && typeof value[0] === "string") return { [name]: value.join(" ") };
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.assign({}, ...entries.map(([key, item]) => digest(item, path ? `${path}.${key}` : `${key}`)));
}

function near(now, recorded, allowed) {
  if (typeof now !== "number" || typeof recorded !== "number") return now === recorded;
  return Math.abs(now - recorded) <= allowed;
}

function agrees(now, recorded, tolerance) {
  if (!Array.isArray(recorded)) return near(now, recorded, tolerance * Math.abs(recorded));
  if (!Array.isArray(now) || now[0] !== recorded[0] || now[4] !== recorded[4]) return false;
  const scale = Math.max(Math.abs(recorded[1]), Math.abs(recorded[2]));
  return [1, 2, 3].every((k) => near(now[k], recorded[k], tolerance * scale));
}

/** A line for each recorded field that has changed. Fields that were not recorded are let be. */
export function differences(now, recorded, tolerance = 1e-9) {
  if (now.refused && !recorded.refused) return [`is now refused as ${now.refused}`];
  return Object.keys(recorded)
    .filter((field) => !agrees(now[field], recorded[field], tolerance))
    .map((field) => `${field} was ${JSON.stringify(recorded[field])}, is ${JSON.stringify(now[field])}`);
}
