// From the attributes and the loaded groups to curves.
import { checkOption, probability } from "../input/options.js";
import { parseNumber } from "../input/text.js";
import type { Axis } from "../plot/figure.js";
import type { Fit } from "../plot/lens.js";
import { readSettings, SETTINGS, splitList } from "../plot/settings.js";
import type { CurveOptions } from "../smooth/types.js";
import { attributesOf, switchIn } from "./attributes.js";
import { readPlace, xAxisOf } from "./axes.js";
import { applyColors, type Colors } from "./colors.js";
import type { Fitted } from "./figure.js";
import { fitAll } from "./group.js";
import type { Loaded } from "./load.js";

function readLevels(element: Element): number[] | undefined {
  const text = switchIn(element, "quantiles");
  if (text === undefined) return undefined;
  return splitList(text || "0.1, 0.5, 0.9").map((item) => {
    const level = parseNumber(item);
    checkOption("quantiles", Number.isNaN(level) ? item : level, probability);
    return level;
  });
}

export async function fitFigure(
  element: Element,
  { groups, names }: Loaded,
  colors: Colors = "",
): Promise<Fitted & { fits: Fit[]; slips: string[] }> {
  const { series, slips } = applyColors(
    groups.map((group) => group.series),
    colors,
    names.y,
  );
  const xAxis: Axis = xAxisOf(element, series);
  const options: CurveOptions = readSettings(attributesOf(element, SETTINGS));
  if (Array.isArray(options.breaks)) {
    options.breaks = options.breaks.map((place) => readPlace("breaks", String(place), xAxis));
  }
  const levels = readLevels(element);
  const curves = await fitAll(groups, (group) => group.fit(options, levels));
  const fits = groups.map((group, i): Fit => {
    const smoother: Fit["smoother"] = {
      smooth: async (given) => (await group.smoother()).smooth(given),
      influence: async (x0, given) => (await group.smoother()).influence(x0, given),
    };
    return { series: series[i], curve: curves[i][0], options, smoother };
  });
  // The lens shows the weights of a mean, which would not explain a fan.
  return { series, curves, options, levels, xAxis, fits: levels ? [] : fits, slips };
}
