// From the element's source of data to series that are ready to fit.
import { invalidData } from "../errors.js";
import { type ColumnNames, guessColumns, type Series, splitSeries } from "../plot/series.js";
import { type Data, fetchFile, FILE_ATTRIBUTES, tableFromData, tableFromFile } from "./data.js";
import { prepare, type Prepared } from "./engine.js";
import { prepareSummary, summaryIn, type SummarySource } from "./summary.js";

const ROLES = ["x", "y", "by", "weights"] as const;

/** A change to any of these means loading anew. */
export const DATA_ATTRIBUTES = ["src", "weight-type", "temporal", ...ROLES, ...FILE_ATTRIBUTES];

export interface Group {
  series: Series;
  smoother: Prepared;
}

export interface Loaded {
  names: ColumnNames;
  warnings: string[];
  groups: Group[];
}

export function attributesOf<Name extends string>(
  element: Element,
  names: readonly Name[],
): Partial<Record<Name, string>> {
  const present = names.filter((name) => element.hasAttribute(name));
  return Object.fromEntries(present.map((name) => [name, element.getAttribute(name)])) as never;
}

async function fileOf(element: Element): Promise<Blob | string | undefined> {
  const src = element.getAttribute("src");
  const file = src ? await fetchFile(src) : element.querySelector("script[type='text/csv']")?.textContent;
  if (file === "") invalidData("The table is empty.");
  return file ?? undefined;
}

export function release(groups: Group[] = []): void {
  for (const { smoother } of groups) smoother.dispose();
}

async function prepareAll(element: Element, allSeries: Series[]): Promise<Group[]> {
  const groups: Group[] = [];
  try {
    for (const series of allSeries) {
      series.temporal ||= element.hasAttribute("temporal");
      groups.push({
        series,
        smoother: await prepare(series, element.getAttribute("weight-type") ?? undefined),
      });
    }
    return groups;
  } catch (error) {
    release(groups);
    throw error;
  }
}

/** Loads `data`, or else the element's file. An element may have neither as yet. */
export async function load(element: Element, data?: Data | SummarySource): Promise<Loaded | undefined> {
  const given = attributesOf(element, ROLES);
  const file = data === undefined ? await fileOf(element) : undefined;
  if (data === undefined && file === undefined) return undefined;

  const summary = await summaryIn(data ?? file);
  if (summary) {
    return {
      names: { x: "x", y: "y", ...given },
      warnings: [],
      groups: [await prepareSummary(summary, given)],
    };
  }
  const table = file
    ? await tableFromFile(file, given, attributesOf(element, FILE_ATTRIBUTES))
    : tableFromData(data as Data, given);
  const names = { ...(given.x && given.y ? given : guessColumns(table, given)), ...given } as ColumnNames;
  return { names, warnings: table.warnings, groups: await prepareAll(element, splitSeries(table, names)) };
}
