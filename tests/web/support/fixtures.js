import { readFileSync } from "node:fs";

/** Reads tests/fixtures/`name`.json. */
export function readFixture(name) {
  return JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));
}
