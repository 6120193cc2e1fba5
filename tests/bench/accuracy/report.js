// node tests/bench/accuracy/report.js [SUITE...]: the default curve's scores, scenario by scenario.
import { mean } from "../../web/support/numbers.js";
import { geometricMean, scoreErrors, scoreIntervals } from "./score.js";
import { SUITES } from "./suites.js";

const COLUMNS = {
  ratio: { title: "Error / best peer's", average: geometricMean },
  mgcvRatio: { title: "mgcv's", average: geometricMean },
  pointwise: { title: "Covers", average: mean },
  width: { title: "Width / mgcv's", average: geometricMean },
  simultaneous: { title: "Simultaneous", average: mean },
  prediction: { title: "Prediction", average: mean },
};

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

for (const suite of process.argv.length > 2 ? process.argv.slice(2) : SUITES) {
  // Real series have no known curve to cover.
  const intervals = suite === "real" ? [] : await scoreIntervals(suite);
  const rows = (await scoreErrors(suite)).map((row, index) => ({ ...row, ...intervals[index] }));
  const keys = Object.keys(COLUMNS).filter((key) => key in rows[0]);

  printRow([suite, "Best peer", ...keys.map((key) => COLUMNS[key].title)]);
  printRow(Array(keys.length + 2).fill("---"));
  for (const row of rows) printRow([row.id, row.best, ...keys.map((key) => row[key].toFixed(3))]);
  printRow(["Mean", "", ...keys.map((key) => COLUMNS[key].average(rows.map((row) => row[key])).toFixed(3))]);
  console.log();
}
