import { randomLcg, randomNormal } from "d3-random";
import type { Line } from "kernreg/plot";

export type Truth = (x: number) => number;

export const wave: Truth = (x) => 3 + Math.sin(1.1 * x) + 0.12 * x;
export const slope: Truth = (x) => 1 + 0.4 * x;

/** `count` values of x from 0 to 10. */
export function evenly(count: number): number[] {
  return Array.from({ length: count }, (_, i) => (10 * i) / (count - 1));
}

/** Values of x that bunch around 2.5 and 7.5. */
export function inClumps(count: number): number[] {
  const frequency = (2 * Math.PI) / 5;
  const bunch = (x: number): number => x + (0.75 * Math.sin(frequency * x)) / frequency;
  return evenly(count).map(bunch).map(bunch);
}

/** The truth plus normal noise. The seed makes every reader see the same sample. */
export function observe(
  truth: Truth,
  x: number[],
  noise: number,
  seed: number,
): { x: number[]; y: number[] } {
  const error = randomNormal.source(randomLcg(seed))(0, noise);
  return { x, y: x.map((value) => truth(value) + error()) };
}

export function truthLine(truth: Truth): Line {
  const x = evenly(201);
  return { x, y: x.map(truth), color: "ink", stroke: "dashed", label: "Truth" };
}
