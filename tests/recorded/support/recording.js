import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { differences, digest } from "./digest.js";

/** What a call returns, or the code with which the package refuses it. */
export function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (error.name !== "KernregError") throw error;
    return { refused: error.code };
  }
}

function showOption([key, value]) {
  if (typeof value === "function") return `${key}=${value.name}()`;
  if (value?.length > 4 && typeof value !== "string") return key;
  if (value?.constructor === Object) return `${key}={${label(value)}}`;
  return `${key}=${value instanceof Date ? value.toISOString() : value}`;
}

/** A case's name, from words and options: `label("even", { degree: 2 })` is "even degree=2". */
export function label(...parts) {
  return parts
    .flatMap((part) => (typeof part === "string" ? part : Object.entries(part).map(showOption)))
    .join(" ");
}

/**
 * Tests cases against the .jsonl file beside the test file, or with KERNREG_RECORD set, writes that file.
 * `define` gets a function `add(name, call, tolerance?)`. The calls run in the order in which they were added.
 */
export function matchRecorded(testUrl, define) {
  const file = new URL(testUrl.replace(/\.test\.js$/, ".jsonl"));
  const cases = new Map();
  define((name, call, tolerance) => {
    if (cases.has(name)) throw new Error(`Two cases are named "${name}".`);
    cases.set(name, { call, tolerance });
  });

  test(`${cases.size} cases give their recorded results`, () => {
    const results = [...cases].map(([name, { call }]) => [name, digest(outcome(call))]);
    if (process.env.KERNREG_RECORD) {
      writeFileSync(file, results.map((line) => `${JSON.stringify(line)}\n`).join(""));
    }
    const lines = readFileSync(file, "utf8").trim().split("\n");
    const recorded = new Map(lines.map((line) => JSON.parse(line)));
    const failures = results.flatMap(([name, now]) => {
      if (!recorded.has(name)) return `${name}: was never recorded`;
      const changes = differences(now, recorded.get(name), cases.get(name).tolerance);
      return changes.map((change) => `${name}: ${change}`);
    });
    for (const name of recorded.keys()) if (!cases.has(name)) failures.push(`${name}: is no longer run`);
    expect(failures.length, `\n${failures.join("\n")}\n`).toBe(0);
  });
}
