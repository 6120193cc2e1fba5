// Each file of cases/ exports a list of limits: `{ name, below, above, megabytes, seconds }`.
// `below` does the largest job allowed and checks its result; `above` calls `refuses`. Either may be absent.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";

const files = readdirSync(join(import.meta.dirname, "cases"));

async function trialsIn(file) {
  const { default: limits } = await import(`./cases/${file}`);
  return limits.flatMap(({ name, megabytes = 1000, seconds = 20, ...sides }) =>
    Object.entries(sides).map(([side, run]) => ({
      name: `${basename(file, ".js")}: ${name}, ${side}`,
      run,
      megabytes,
      seconds,
    })),
  );
}

export const trials = (await Promise.all(files.map(trialsIn))).flat();
