// A summary in place of the rows.
import { invalidOption } from "../errors.js";
import { isRecord } from "../input/options.js";
import type { Series } from "../plot/series.js";
import { type StoredSummary, SUMMARY_FORMAT } from "../summary/stored.js";
import type { Summary } from "../summary/summary.js";
import type { Roles } from "./attributes.js";
import type { Prepared } from "./engine.js";

export type SummarySource = Pick<Summary, "toJSON" | "resolution"> | StoredSummary | string;

/** Whether some text or object is meant as a summary, sound or not. */
function isSummary(source: unknown): source is SummarySource {
  if (typeof source === "string")
    return new RegExp(`^\\s*\\{[^{]*"format"\\s*:\\s*"${SUMMARY_FORMAT}"`).test(source);
  return isRecord(source) && (source.format === SUMMARY_FORMAT || typeof source.means === "function");
}

/** The summary that `source` is or holds, if any. */
export async function summaryIn(source: unknown): Promise<SummarySource | undefined> {
  const mayBeJson = source instanceof Blob && /^\s*\{/.test(await source.slice(0, 100).text());
  const content = mayBeJson ? await source.text() : source;
  return isSummary(content) ? content : undefined;
}

/** The figure gets a copy of its own, on the page: a summary has too few cells to need the worker. */
export async function prepareSummary(
  source: SummarySource,
  roles: Roles,
): Promise<{ series: Series; smoother: Prepared }> {
  const role = Object.keys(roles).find((name) => name !== "x" && name !== "y");
  if (role) invalidOption(`${role} needs rows, but these data are a summary.`, role);
  const { Summary } = await import("../summary/summary.js");
  const isLive = typeof source === "object" && "toJSON" in source;
  const summary = Summary.fromJSON(isLive ? await source.toJSON() : source);
  const { x, y } = summary.means();
  return {
    series: { x, y, temporal: summary.temporal, color: 0 },
    smoother: {
      smooth: (options) => summary.smooth(options),
      quantiles: () => invalidOption("quantiles needs rows, but these data are a summary.", "quantiles"),
      influence: () => invalidOption("A summary has no rows to explain.", "explain"),
      dispose: () => summary.dispose(),
    },
  };
}
