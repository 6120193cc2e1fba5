// `npm run fuzz table` runs the same trials for as long as one likes.
import { expect, test } from "vitest";
import { damage, roundTrip } from "./trials.js";

async function outcomesOf(trial) {
  const outcomes = [];
  for (let seed = 1; seed <= 100; seed++) outcomes.push(await trial(seed));
  return outcomes;
}

test("random tables come back from their files, however those are spelled", async () => {
  const outcomes = await outcomesOf(roundTrip);
  expect(outcomes.filter((outcome) => outcome === "read").length).toBeGreaterThan(90);
});

test("a damaged file gives a well-formed table or a KernregError", async () => {
  expect(new Set(await outcomesOf(damage))).toEqual(new Set(["read", "refused"]));
});
