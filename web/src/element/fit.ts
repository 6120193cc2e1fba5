// From the attributes and the loaded groups to curves.
import type { Axis } from "../plot/figure.js";
import type { Fit } from "../plot/lens.js";
import { readSettings, SETTINGS } from "../plot/settings.js";
import type { CurveOptions } from "../smooth/types.js";
import { attributesOf } from "./attributes.js";
import { xAxisOf } from "./axes.js";
import { applyColors, type Colors } from "./colors.js";
import type { Fitted } from "./figure.js";
import { fitAll } from "./group.js";
import type { Loaded } from "./load.js";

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
  const curves = await fitAll(groups, (group) => group.fit(options));
  const fits = groups.map((group, i): Fit => {
    const smoother: Fit["smoother"] = {
      smooth: async (given) => (await group.smoother()).smooth(given),
      influence: async (x0, given) => (await group.smoother()).influence(x0, given),
    };
    return { series: series[i], curve: curves[i][0], options, smoother };
  });
  return { series, curves, options, xAxis, fits, slips };
}
