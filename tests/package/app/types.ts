import { type Curve, smooth, Smoother, toRows } from "kernreg";
import { parseTable } from "kernreg/table";

const polls = [{ date: new Date(), approval: 41 }];

export const byField: Curve = smooth(polls, { x: "date", y: "approval", bandwidth: "30 days" });
export const byAccessor: Curve = smooth(polls, { x: (poll) => poll.date, y: (poll) => poll.approval });
export const values: Float64Array = smooth([1, 2], new Float64Array(2), { kernel: "tricube" }).y;
export const height: number | undefined = toRows(new Smoother([1, 2], [3, 4]).smooth())[0]?.y;

const columns = { date: [new Date()], approval: new Float64Array(1) };
export const fromColumns: Curve = smooth(columns, { x: "date", y: (row) => row.approval / 100 });
export const fromTable: Curve = smooth(parseTable("a,b"), { x: "a", y: (row) => row.b });

// @ts-expect-error An accessor knows the type of its rows.
smooth(polls, { x: "date", y: (poll) => poll.aproval });
// @ts-expect-error There is no such kernel.
smooth([1, 2], [3, 4], { kernel: "gauss" });
// @ts-expect-error The option is misspelt.
smooth([1, 2], [3, 4], { bandwith: 1 });
// @ts-expect-error A degree is a number.
smooth([1, 2], [3, 4], { degree: "one" });
