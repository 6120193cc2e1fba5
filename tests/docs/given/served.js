import { Summary } from "kernreg/summary";
import { polls, rows } from "./data.js";

function toCsv(records) {
  const line = (values) => `${values.map((value) => value.toJSON?.() ?? value).join(",")}\n`;
  return [Object.keys(records[0]), ...records.map(Object.values)].map(line).join("");
}

/** The files that an example can fetch, or in Node read. */
export const servedFiles = {
  "polls.csv": toCsv(polls),
  "data.csv": toCsv(rows),
  "fares.json": JSON.stringify(new Summary({ resolution: "1 day" }).add(polls, { x: "date", y: "approval" })),
};
