import { formatTimeTick } from "kernreg/plot";
import { expect, test } from "vitest";

test.each([
  ["2024-03-05T00:05Z", "00:05"],
  ["2024-03-05T12:05Z", "12:05"],
  ["2024-03-05T15:00Z", "15:00"],
  ["1960-03-05T23:30Z", "23:30"],
  ["2024-03-05T15:00:30Z", ":30"],
  ["2024-03-05T15:00:30.250Z", ".250"],
  ["2024-03-05", "Tue 05"],
  ["2024-03-03", "Mar 03"],
  ["2024-09-01", "Sep"],
  ["2024-01-01", "2024"],
])("a tick at %s reads %s", (time, label) => {
  expect(formatTimeTick(Date.parse(time))).toBe(label);
});
