/* global test, expect */
import { readTable } from "kernreg/table";
import { smooth } from "kernreg/worker";

test("a file is read, and smoothed on a worker", async () => {
  const table = await readTable(Buffer.from("a,b\n0,1\n1,3\n2,5"));
  expect((await smooth(table, { x: "a", y: "b", at: [0.5] })).y[0]).toBeCloseTo(2);
});
