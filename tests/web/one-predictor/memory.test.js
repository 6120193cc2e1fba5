import { lowess, smooth, Smoother } from "kernreg";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { makeRows } from "../support/shapes.js";

const { x, y } = makeRows("random", 20_000);
const infiniteAtEnd = y.with(-1, Infinity);
let heap;

// The package hides its heap, so catch it as the first call instantiates the module.
beforeAll(() => {
  const { Instance } = WebAssembly;
  vi.spyOn(WebAssembly, "Instance").mockImplementation(function (...args) {
    const instance = new Instance(...args);
    heap ??= Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
    return instance;
  });
  smooth([1], [1]);
});

afterAll(() => vi.restoreAllMocks());

function failingKernel() {
  throw new Error("from the kernel");
}

test.each([
  ["a curve at every row", () => smooth(x, y, { bandwidth: 0.05, weights: x, at: "data" })],
  ["the default curve", () => smooth(x, y)],
  ["lowess", () => lowess(x, y, { delta: 0.05 })],
  ["a disposed Smoother", () => new Smoother(x, y).dispose()],
  ["refused data", () => expect(() => smooth(x, infiniteAtEnd)).toThrow("Infinity")],
  [
    "a kernel that throws",
    () => expect(() => smooth(x, y, { kernel: failingKernel, bandwidth: 1 })).toThrow("kernel"),
  ],
])("%s leaves nothing on the heap", (_, call) => {
  call();
  const before = heap.buffer.byteLength;
  // Enough calls that one column lost each time would outgrow the whole heap.
  for (let lost = 0; lost <= before; lost += x.byteLength) call();
  expect(heap.buffer.byteLength).toBe(before);
});
