import * as kernreg from "kernreg";
import { describe, test } from "vitest";
import { expectClose } from "../support/expectations.js";
import { readFixture } from "../support/fixtures.js";
import { standardDeviation, take } from "../support/numbers.js";

const datasets = readFixture("one-predictor/datasets");

const fixtures = [
  "np",
  "locfit",
  "locfit-families",
  "ksmooth",
  "lokern",
  "lowess",
  "loess",
  "statsmodels",
  "k-neighbors",
  "gaussian-filter",
  "gaussian-kde",
  "kernel-density",
];

function expectAgreement({ call, data, options, at, rows, weighted, expected, tolerance }) {
  const { x, y, bandwidth } = datasets[data];
  const settings = { ...options };
  if (at) settings.at = at;
  if (weighted) settings.weights = x.map((_, row) => 1 + (row % 4));

  if (call === "density") {
    expectClose(kernreg.density(x, settings).y, expected, tolerance * Math.max(...expected));
    return;
  }
  const curve = kernreg[call](x, y, settings);
  const scale = standardDeviation(y) / bandwidth ** (options.derivative ?? 0);
  expectClose(rows ? take(curve.y, rows) : curve.y, expected, tolerance * scale);
}

for (const name of fixtures) {
  const { source, cases } = readFixture(`one-predictor/${name}`);
  describe(`agrees with ${name} (${source})`, () => {
    for (const entry of cases) {
      const data = entry.weighted ? `weighted ${entry.data}` : entry.data;
      test(`${entry.call} of ${data} with ${JSON.stringify(entry.options)}`, () => expectAgreement(entry));
    }
  });
}
