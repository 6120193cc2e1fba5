import { KernregError, smooth } from "kernreg";
import { expect } from "vitest";
import { largestDifference } from "./numbers.js";

/** The same length, gaps in the same places, and every other value within `tolerance`. */
export function expectClose(actual, expected, tolerance = 1e-9, message = undefined) {
  expect(largestDifference(actual, expected), message).toBeLessThanOrEqual(tolerance);
}

/** `call` throws a KernregError with this code, whose message holds each of `words`; then the library still works. */
export function expectRefusal(call, code, ...words) {
  let thrown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(KernregError);
  expect(thrown.code, thrown.message).toBe(code);
  for (const word of words) expect(thrown.message).toMatch(word);
  expectClose(smooth([0, 1, 2], [1, 3, 5], { bandwidth: 1, at: [0.5] }).y, [2]);
}
