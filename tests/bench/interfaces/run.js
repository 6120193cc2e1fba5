// npm run bench interfaces [filter...]: a filter is a runtime, "times" or "shapes", or part of a call's name.
import { browserNames } from "../../drivers/index.js";
import { figure, machine, markdownTable } from "../support/report.js";
import { calls } from "./calls.js";
import { startRuntime } from "./runtimes.js";
import { INTERFACES, MOST_GROWTH, MOST_SHAPE_RATIO, SIZES, timeInterfaces, timeShapes } from "./survey.js";

const PARTS = ["times", "shapes"];
const RUNTIMES = ["Node", ...browserNames];
const SHAPE_SIZES = [100, 1e4, 1e5, 1e6];

const power = (n) => `1e${Math.log10(n)}`;

function timesTables(results, chosen) {
  const runtimes = Object.keys(results);
  return SIZES.map((n) => {
    const cell = (name, via) => {
      const times = runtimes.map((runtime) => results[runtime].times[name][n][via]);
      return times.some(Boolean) ? times.map((ms) => (ms ? figure(ms, 2) : "–")).join(" / ") : "";
    };
    const rows = chosen
      .filter(({ most = n }) => n <= most)
      .map(({ name }) => [name, ...INTERFACES.map((via) => cell(name, via))]);
    const title = `Milliseconds at ${figure(n)} rows, in ${runtimes.join(" / ")}:`;
    return `${title}\n\n${markdownTable([["Call", ...INTERFACES], ...rows])}`;
  });
}

function worstTable(results, kind, most, title) {
  const cell = ({ ratio, shape, n, ms }) => {
    if (ratio > most) process.exitCode = 1;
    return `${ratio > most ? `**${figure(ratio, 2)}**` : figure(ratio, 2)} (${shape}, ${power(n)}, ${figure(ms, 2)} ms)`;
  };
  const columns = Object.values(results).map(({ worst }) => worst);
  const rows = Object.keys(columns[0]).map((name) => [
    name,
    ...columns.map((worst) => cell(worst[name][kind])),
  ]);
  return `${title} (at most ${most}):\n\n${markdownTable([["Call", ...Object.keys(results)], ...rows])}`;
}

export async function benchInterfaces(filters) {
  const among = (names, usual) => {
    const named = names.filter((name) => filters.includes(name.toLowerCase()));
    return named.length > 0 ? named : usual;
  };
  const parts = among(PARTS, PARTS);
  const words = filters.filter(
    (word) => ![...PARTS, ...RUNTIMES].some((name) => name.toLowerCase() === word),
  );
  const chosen = calls.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  if (chosen.length === 0) throw new Error(`No call matches ${words.join(" ")}`);

  const results = {};
  for (const name of among(RUNTIMES, ["Node", "Chromium", "Firefox"])) {
    const { version, measure, close } = await startRuntime(name);
    try {
      const times = parts.includes("times") && (await timeInterfaces(measure, chosen, name !== "Node"));
      const worst = parts.includes("shapes") && (await timeShapes(measure, chosen, SHAPE_SIZES));
      results[name] = { version, times, worst };
    } finally {
      await close();
    }
  }

  const tables = parts.includes("times") ? timesTables(results, chosen) : [];
  if (parts.includes("shapes")) {
    tables.push(worstTable(results, "shape", MOST_SHAPE_RATIO, "The slowest shape, over even x"));
    tables.push(worstTable(results, "growth", MOST_GROWTH, "The worst growth for ten times the rows"));
  }
  const versions = Object.entries(results).map(([name, { version }]) => `${name} ${version}`);
  console.log([...tables, `${machine()} ${versions.join(", ")}. Times are by the clock.`].join("\n\n"));
}
