import * as local from "kernreg";
import { readTable, smooth, Smoother } from "kernreg/worker";
import { expect, test } from "vitest";
import { makeRows } from "../support/shapes.js";

const { x, y } = makeRows("random", 200_000);
// Hours of work: a test that gets an answer after it has shown that it was stopped.
const endless = { algorithm: "direct", bandwidth: 1, points: 5_000_000 };
const quick = { bandwidth: 0.05 };

function abortOnProgress() {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: () => controller.abort() };
}

test("an abort stops the work, and prepared objects and waiting calls go on", async () => {
  const smoother = await Smoother.create(x, y);
  const aborted = smoother.smooth({ ...endless, signal: AbortSignal.timeout(50) });
  const waiting = smoother.smooth(quick);
  await expect(aborted).rejects.toMatchObject({ name: "TimeoutError" });
  expect(await waiting).toEqual(new local.Smoother(x, y).smooth(quick));
});

test("a call that waits its turn is rejected at once with the signal's reason, and never run", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const running = smooth(x, y, { ...endless, signal: first.signal });
  const waiting = smooth(x, y, { ...endless, signal: second.signal });
  second.abort("no longer wanted");
  await expect(waiting).rejects.toBe("no longer wanted");
  first.abort();
  await expect(running).rejects.toMatchObject({ name: "AbortError" });
  expect((await smooth(x, y, quick)).n).toBe(200_000);
});

test("a signal that is already aborted rejects", async () => {
  const signal = AbortSignal.abort();
  await expect(Smoother.create(x, y, { signal })).rejects.toMatchObject({ name: "AbortError" });
});

test("progress rises to 1", async () => {
  const seen = [];
  await smooth(x, y, {
    bandwidth: 0.1,
    robust: 3,
    onProgress: (share) => seen.push(share),
  });
  expect(seen.length).toBeGreaterThan(1);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBe(1);
});

test("reading a table can be aborted", async () => {
  const file = new Blob(["a,b\n", "1,2\n".repeat(2_000_000)]);
  await expect(readTable(file, abortOnProgress())).rejects.toMatchObject({ name: "AbortError" });
});
