import assert from "node:assert/strict";
import { smooth } from "kernreg";
import { largestDifference } from "../web/support/numbers.js";

export function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function assertClose(actual, expected, tolerance = 1e-9) {
  const difference = largestDifference(actual, expected);
  assert.ok(difference <= tolerance, `The values are ${difference} off, and may be ${tolerance}.`);
}

/** `call` fails within `seconds` of processor time, with this code and message; and the next call works. */
export async function refuses(call, code, message, seconds = 0.5) {
  const start = processorSeconds();
  await assert.rejects(async () => call(), { name: "KernregError", code, message });
  const spent = processorSeconds() - start;
  assert.ok(spent <= seconds, `The refusal took ${spent.toFixed(2)} s, and may take ${seconds}.`);
  assertClose(smooth([0, 1, 2], [1, 3, 5], { bandwidth: 1, at: [0.5] }).y, [2]);
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Unsorted x that fill [0, 1] evenly, and y = `curve(x)`. */
export function rowsOn(curve, count) {
  const x = new Float64Array(count);
  const y = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    x[row] = (row * GOLDEN_RATIO) % 1;
    y[row] = curve(x[row]);
  }
  return { x, y };
}

/** Every local line gives this back, so a result of any size can be checked exactly. */
export const line = (x) => 1 + 2 * x;

export function assertLine({ x, y }, tolerance = 1e-9) {
  assertClose(y, x.map(line), tolerance);
}
