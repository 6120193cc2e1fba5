// A WebAssembly heap cannot shrink, so the package must let go of it. No collection is forced here.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { browserNames, launch, residentMegabytes } from "../drivers/index.js";
import { visitModule } from "../drivers/page.js";
import { app, dist } from "./app.js";

async function makeRows() {
  globalThis.x = new Float64Array(15e6).map((_, row) => (row * 0.618034) % 1);
  await globalThis.smooth([1, 2], [1, 2]);
}

async function hugeJob() {
  return (await globalThis.smooth(globalThis.x, globalThis.x, { span: 0.3, at: [0.5] })).y[0];
}

/** A page in use makes garbage and small calls. The garbage is what brings a collection on. */
function stayInUse() {
  setInterval(() => {
    globalThis.recent = Array.from({ length: 200_000 }, (_, index) => ({ index }));
    globalThis.smooth([1, 2, 3], [1, 2, 4]);
  }, 100);
}

describe.each(browserNames)("after a huge job, %s gets its memory back", (name) => {
  let browser;
  beforeAll(async () => (browser = await launch(name)));
  afterAll(() => browser?.close());

  test.each([
    ["from an idle worker", "kernreg/worker", () => {}],
    ["on a page that stays in use", "kernreg", stayInUse],
  ])("%s", async (_, module, carryOn) => {
    const server = await visitModule(browser, { folder: app, dist, module });
    onTestFinished(server.close);
    await browser.evaluate(makeRows);
    const before = residentMegabytes(browser);
    expect(await browser.evaluate(hugeJob)).toBeCloseTo(0.5, 9);
    const taken = residentMegabytes(browser) - before;
    expect(taken).toBeGreaterThan(200);

    await browser.evaluate(carryOn);
    const kept = () => residentMegabytes(browser) - before;
    await expect.poll(kept, { timeout: 60_000, interval: 500 }).toBeLessThan(taken / 3);
    expect(await browser.evaluate(hugeJob)).toBeCloseTo(0.5, 9);
  });
});
