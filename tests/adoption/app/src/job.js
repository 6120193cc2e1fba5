import { smooth } from "kernreg";
import { readTable } from "kernreg/table";
import * as worker from "kernreg/worker";

const CSV = "x,y\n1,2\n2,1\n3,4\n4,3\n5,7\n6,5\n";

/** From a file to a curve, on this thread and on the package's worker. */
export async function job() {
  const options = { interval: 0.95, points: 5 };
  const columnsOf = ({ columns }) => columns.map(({ values }) => values);
  const here = smooth(...columnsOf(await readTable(CSV)), options);
  const there = await worker.smooth(...columnsOf(await worker.readTable(CSV)), options);
  return [...here.upper, ...there.upper].join(" ");
}
