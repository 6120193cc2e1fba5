import { mean } from "d3-array";
import { Smoother } from "kernreg";
import type { Line } from "kernreg/plot";
import { followSlider, plotsIn } from "./parts.js";
import { evenly, observe, truthLine, wave } from "./simulate.js";

const SAMPLES = 20;
const GRID = evenly(161);

/** `expected` is the curve of rows with no noise, which is the average of the curves of all samples. */
function errorParts(
  curves: Float64Array[],
  expected: Float64Array,
): { squaredBias: number; variance: number } {
  const spread = GRID.map((_, i) => mean(curves, (curve) => (curve[i] - expected[i]) ** 2));
  return {
    squaredBias: mean(GRID, (x, i) => (expected[i] - wave(x)) ** 2) ?? NaN,
    variance: mean(spread) ?? NaN,
  };
}

export function drawTradeoff(figure: HTMLElement): void {
  const [curvePlot, errorPlot] = plotsIn(figure);
  const smoothers = Array.from({ length: SAMPLES }, (_, seed) => {
    const { x, y } = observe(wave, evenly(80), 0.6, (seed + 1) / 23);
    return new Smoother(x, y);
  });
  const fitAll = (bandwidth: number): Float64Array[] =>
    smoothers.map((smoother) => smoother.smooth({ degree: 0, bandwidth, at: GRID }).y);

  const noiseless = new Smoother(evenly(80), evenly(80).map(wave));
  const bandwidths = Array.from({ length: 25 }, (_, i) => 2 ** (i / 6 - 3));
  const parts = bandwidths.map((bandwidth) =>
    errorParts(fitAll(bandwidth), noiseless.smooth({ degree: 0, bandwidth, at: GRID }).y),
  );
  const errors: Line[] = [
    { x: bandwidths, y: parts.map((part) => part.variance), color: 0, label: "Variance" },
    { x: bandwidths, y: parts.map((part) => part.squaredBias), color: 1, label: "Bias, squared" },
    { x: bandwidths, y: parts.map((part) => part.squaredBias + part.variance), color: "ink", label: "Total" },
  ];

  followSlider(figure, (exponent) => {
    const bandwidth = 2 ** exponent;
    const curves = fitAll(bandwidth).map((y): Line => ({ x: GRID, y, color: 0, stroke: "thin" }));
    curvePlot.draw({
      x: { label: "x" },
      y: { label: "y", domain: [1.5, 5.7] },
      lines: [...curves, truthLine(wave)],
    });
    errorPlot.draw({
      x: { label: "Bandwidth", type: "log" },
      y: { label: "Squared error", domain: [0, 0.2] },
      lines: errors,
      rules: [{ x: bandwidth }],
    });
    return bandwidth.toFixed(2);
  });
}
