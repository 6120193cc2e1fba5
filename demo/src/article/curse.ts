import type { Line } from "kernreg/plot";
import { followSlider, plotsIn } from "./parts.js";

/** Percentages of the data, closest together where the lines are steepest. */
const SHARES = Array.from({ length: 201 }, (_, i) => 50 * (i / 200) ** 3);

/** The side of a cube that holds this percentage of a unit cube, as a percentage. */
function side(share: number, predictors: number): number {
  return 100 * (share / 100) ** (1 / predictors);
}

export function drawCurse(figure: HTMLElement): void {
  const [plot] = plotsIn(figure);
  const line = (predictors: number): Line => ({
    x: SHARES,
    y: SHARES.map((share) => side(share, predictors)),
    color: 0,
  });
  const others = [1, 2, 3, 5, 10, 20].map((count): Line => ({
    ...line(count),
    color: "ink",
    stroke: "thin",
  }));
  followSlider(figure, (predictors) => {
    plot.draw({
      x: { label: "Share of the data in the window (%)" },
      y: { label: "Share of each predictor’s range (%)", domain: [0, 100] },
      lines: [...others, line(predictors)],
    });
    return `With ${predictors}, 1% of the data spans ${side(1, predictors).toFixed(0)}%`;
  });
}
