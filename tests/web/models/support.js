import { readFileSync } from "node:fs";
import { column, mean } from "../support/numbers.js";
import { createRandom } from "../support/random.js";

export function readFixture(name) {
  return JSON.parse(readFileSync(new URL(`../../fixtures/models/${name}.json`, import.meta.url), "utf8"));
}

/**
 * Columns x0, x1, … of standard normals with a common `correlation`, the true value of `signal` on each
 * row's values, and y with noise added.
 */
export function simulate(n, columns, signal, { noise = 0.3, correlation = 0, seed = 1 } = {}) {
  const random = createRandom(seed);
  const rows = Array.from({ length: n }, () => {
    const shared = Math.sqrt(correlation) * random.normal();
    return column(columns, () => shared + Math.sqrt(1 - correlation) * random.normal());
  });
  const X = {};
  for (let j = 0; j < columns; j++) X[`x${j}`] = column(n, (row) => rows[row][j]);
  const truth = column(n, (row) => signal(rows[row]));
  return { X, truth, y: truth.map((value) => value + noise * random.normal()) };
}

export function meanSquaredError(actual, expected) {
  return mean(actual.map((value, row) => (value - expected[row]) ** 2));
}

/** Solves A x = b by elimination with partial pivoting. */
export function solve(matrix, b) {
  const rows = matrix.map((row, i) => [...row, b[i]]);
  for (let k = 0; k < rows.length; k++) {
    for (let i = k + 1; i < rows.length; i++) {
      if (Math.abs(rows[i][k]) > Math.abs(rows[k][k])) [rows[i], rows[k]] = [rows[k], rows[i]];
    }
    for (const row of rows) {
      if (row === rows[k]) continue;
      const factor = row[k] / rows[k][k];
      for (let j = k; j < row.length; j++) row[j] -= factor * rows[k][j];
    }
  }
  return rows.map((row, k) => row.at(-1) / row[k]);
}
