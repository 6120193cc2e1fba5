import { beforeAll, expect, onTestFinished, test } from "vitest";
import { browserNames, launch } from "../drivers/index.js";
import { visitModule } from "../drivers/page.js";
import { workbook } from "../web/table/support.js";
import { app, dist, run } from "./app.js";

const sheet = [
  ["date", "y"],
  [new Date("2024-03-15T10:30Z"), 0.1],
  [new Date("1969-07-20"), 2],
];
const bytes = [...workbook({ sheet })];
let inNode;

beforeAll(() => {
  const call = `import("./src/calls.js").then(({ digests }) => digests([${bytes}]))`;
  inNode = JSON.parse(run("node", "--eval", `${call}.then(JSON.stringify).then(console.log)`));
});

test("in Node, the worker gives the very bits of the synchronous calls", () => {
  expect(inNode.worker).toEqual(inNode.here);
  expect(new Set(Object.values(inNode.here)).size).toBeGreaterThan(60);
});

test.each(browserNames)("%s gives Node's very bits from every entry point", async (name) => {
  const browser = await launch(name);
  onTestFinished(browser.close);
  const server = await visitModule(browser, { folder: app, dist, module: "/src/calls.js" });
  onTestFinished(server.close);
  expect(await browser.evaluate((file) => globalThis.digests(file), bytes)).toEqual(inNode);
});
