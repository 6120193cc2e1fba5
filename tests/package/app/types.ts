import { type Curve, smooth, Smoother, toRows } from "kernreg";

const polls = [{ date: new Date(), approval: 41 }];

export const byField: Curve = smooth(polls, { x: "date", y: "approval", bandwidth: "30 days" });
export const byAccessor: Curve = smooth(polls, { x: (poll) => poll.date, y: (poll) => poll.approval });
export const values: Float64Array = smooth([1, 2], new Float64Array(2), { kernel: "tricube" }).y;
export const height: number | undefined = toRows(new Smoother([1, 2], [3, 4]).smooth())[0]?.y;

// @ts-expect-error There is no such kernel.
smooth([1, 2], [3, 4], { kernel: "gauss" });
// @ts-expect-error The option is misspelt.
smooth([1, 2], [3, 4], { bandwith: 1 });
// @ts-expect-error A degree is a number.
smooth([1, 2], [3, 4], { degree: "one" });
