// The built package's worker, as a plain module script. tests/adoption has the bundlers.
import { join } from "node:path";
import { smooth } from "kernreg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { workbook } from "../web/table/support.js";
import { launchBrowser, serveFolder, STRICT_POLICY } from "./support.js";

const dist = join(root, "dist");
const [x, y] = [
  [1, 2, 3, 4],
  [2, 1, 4, 3],
];
const options = { bandwidth: 1, points: 5 };
const expected = [...smooth(x, y, options).y];
const servers = [];
let browser;

beforeAll(async () => (browser = await launchBrowser()));
afterAll(async () => {
  await browser?.close();
  for (const server of servers) server.close();
});

async function serve(headers, files) {
  servers.push(await serveFolder(dist, { headers, files }));
  return servers.at(-1).url;
}

/** A page with the entry point as `kernreg`, and what its console and its network have seen. */
async function open({ policy, from = "" }) {
  const url = await serve(policy && { "content-security-policy": policy }, {
    "/index.html": `<!doctype html><script type="module" src="main.js"></script>`,
    "/main.js": `import * as kernreg from "${from}/worker.js"; globalThis.kernreg = kernreg;`,
    "/favicon.ico": "",
  });
  const page = await browser.newPage();
  const seen = { complaints: [], requests: [] };
  page.on("console", (message) => seen.complaints.push(message.text()));
  page.on("pageerror", (error) => seen.complaints.push(error.message));
  page.on("request", (request) => seen.requests.push(request.url()));
  await page.goto(url);
  return { page, ...seen };
}

function curveIn(page) {
  const job = (args) =>
    globalThis.kernreg.smooth(...args).then(
      (curve) => [...curve.y],
      ({ name, code }) => ({ name, code }),
    );
  return page.evaluate(job, [x, y, options]);
}

test("runs under a strict policy with a clean console, and fetches only the engine that it needs", async () => {
  const { page, complaints, requests } = await open({ policy: STRICT_POLICY });
  expect(page.workers()).toEqual([]);
  expect(await curveIn(page)).toEqual(expected);
  expect(complaints).toEqual([]);
  expect(requests.filter((url) => /thread|source/.test(url))).toEqual([
    expect.stringMatching(/core\.thread\.js$/),
  ]);
});

test("reads a large workbook under that policy", async () => {
  const { page, complaints } = await open({ policy: STRICT_POLICY });
  const bytes = workbook({ A: Array.from({ length: 20_000 }, (_, i) => [i, i / 2]) });
  const read = async (file) => (await globalThis.kernreg.readTable(file)).columns[1].values.at(-1);
  expect(await page.evaluate(read, bytes)).toBe(19_999 / 2);
  expect(complaints).toEqual([]);
});

test("runs from another origin", async () => {
  const { page, complaints } = await open({ from: await serve({ "access-control-allow-origin": "*" }) });
  expect(await curveIn(page)).toEqual(expected);
  expect(complaints).toEqual([]);
});

test.each([
  ["workers", `${STRICT_POLICY}; worker-src 'none'`],
  ["WebAssembly", "default-src 'self'"],
])("rejects with a code to fall back on where the policy forbids %s", async (_, policy) => {
  const { page } = await open({ policy });
  expect(await curveIn(page)).toEqual({ name: "KernregError", code: "unsupported-environment" });
});

test("an abort ends the busy worker, and a Smoother outlives it", async () => {
  const { page } = await open({ policy: STRICT_POLICY });
  const outcome = await page.evaluate(async () => {
    const values = Float64Array.from({ length: 200_000 }, (_, i) => i);
    const smoother = await globalThis.kernreg.Smoother.create(values, values);
    const endless = { algorithm: "direct", bandwidth: 1e6, points: 5e6, signal: AbortSignal.timeout(50) };
    const error = await smoother.smooth(endless).catch(({ name }) => name);
    return [error, (await smoother.smooth({ bandwidth: 100, at: [5000] })).y[0]];
  });
  expect(outcome).toEqual(["TimeoutError", expect.closeTo(5000, 6)]);
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(1);
});
