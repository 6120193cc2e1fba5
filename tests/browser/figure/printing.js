import { expect } from "vitest";
import { pagesOf } from "./serve.js";

/** Runs in the page. Waits, without scrolling, for every figure. */
export async function allDrawn() {
  const areDrawn = () => [...document.querySelectorAll("kernreg-plot")].every(({ curves }) => curves?.length);
  while (!areDrawn()) await new Promise((resolve) => setTimeout(resolve, 50));
}

const figure = (i) =>
  `<kernreg-plot src="polls.csv" x="date" y="Red,Green" labels="end" heading="Head${i}" caption="Foot${i}"></kernreg-plot>`;

/** Eight figures, as wide as the window. */
export const REPORT = Array.from({ length: 8 }, (_, i) => `<p>Text</p>${figure(i)}`).join("");

/** Each figure is on one page, with the values at its right end. */
export function expectWholeFigures(pdf) {
  const figures = pagesOf(pdf).flatMap((page) => [...page.matchAll(/Head(\d)([^]*?)Foot\1/g)]);
  expect(figures.map(([, number]) => number).join("")).toBe("01234567");
  for (const [, , text] of figures) expect(text).toMatch(/Red +\d\d\.\d[^]*Green +\d\d\.\d[^]*2024/);
}
