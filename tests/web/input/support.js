import { createRandom } from "../support/random.js";

export const DAY = 86_400_000;
export const START = Date.UTC(2024, 0, 1);

const { normal } = createRandom(3);

/** Sixty daily polls. `share` has two decimal places, and is sometimes negative. */
export const polls = Array.from({ length: 60 }, (_, i) => ({
  date: new Date(START + i * DAY),
  share: Math.round(100 * (2 * i - 20 + normal())) / 100,
  size: 1 + (i % 4),
  party: ["red", "blue"][i % 2],
}));

export const columnsOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));

/** A slope is per day only if x is known for dates, and a duration is refused otherwise. */
export const slope = { x: "date", y: "share", bandwidth: "5 days", derivative: 1, points: 9 };
