// The quicker accuracy jobs of the benchmark, held to the same limits.
import { expect, test } from "vitest";
import { quickJobs } from "../jobs/accuracy.js";
import { accuracyJobs } from "../jobs/constraints.js";
import { localLineJob } from "../jobs/textbook-intervals.js";
import { passed, resultRow } from "../support/report.js";

// A job also throws, if its worst scenario or its coverage is out of bounds.
test.each([...quickJobs, ...accuracyJobs].map((job) => [job.name, job]))("%s", async (_, job) => {
  const result = await job.run();
  expect(passed(job, result), resultRow(job, result)).toBe(true);
});

test("a local line's 95% intervals cover at their level", async () => {
  await expect(localLineJob.run()).resolves.toHaveProperty("check");
});
