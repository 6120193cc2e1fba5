import { expect } from "vitest";

/** Each curve that docs/data.md makes, and the call on plain rows that it must equal. */
const EQUALS = {
  fromColumns: `smooth(polls, { x: "date", y: "approval" })`,
  fromTable: `smooth(polls, { x: "date", y: "approval" })`,
  fromArrow: `smooth(polls, { x: "date", y: "approval", derivative: 1 })`,
  fromDuckDb: `smooth(polls, { x: "date", y: (poll) => Math.round(10 * poll.approval) / 10, interval: 0.95 })`,
  fromCells: `new Summary({ resolution: "1 day" }).add(polls, { x: "date", y: "approval" }).smooth()`,
};

/** Checks the curves that a block of docs/data.md declares. */
export async function checkDataRecipe(tab, code) {
  const names = Object.keys(EQUALS).filter((name) => code.includes(`const ${name} =`));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const [actual, expected] = await tab.evaluate(
      `[${name}, ${EQUALS[name]}].map(({ x, y, temporal }) => ({ x: [...x], y: [...y], temporal }))`,
    );
    expect(actual, name).toEqual({ ...expected, y: expected.y.map((value) => expect.closeTo(value, 6)) });
  }
}
