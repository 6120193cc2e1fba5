import { invalidData } from "../errors.js";
import { type Column, isIterable } from "../input/columns.js";
import { type AnyRow, type Data, NamedColumns, openRows } from "../input/data.js";
import type { RowOptions } from "../smooth/types.js";
import type * as local from "../summary/index.js";
import type { Control } from "./control.js";
import { coreThread } from "./core-thread.js";
import { type Remote, remoteObject } from "./remote.js";
import { prepareSeries } from "./series.js";

type Source = local.Summary | local.StoredSummary | string;

export type Summary = Omit<Remote<local.Summary>, "add" | "merge"> & {
  add(
    x: Column,
    y: Column,
    weights?: Column | (local.ChunkOptions & Control),
    control?: Control,
  ): Promise<void>;
  add<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, local.ChunkOptions> & Control): Promise<void>;
  merge(other: Source, control?: Control): Promise<void>;
};

function prepareChunk(first: unknown, second: unknown, third?: unknown): unknown[] {
  return prepareSeries(first, second, isIterable(third) ? { weights: third } : third);
}

function prepareMerge(other: { toJSON?(): unknown }): unknown[] {
  const stored = other?.toJSON?.() ?? other;
  if (stored instanceof Promise) {
    stored.catch(() => undefined);
    invalidData("To merge a summary that is itself on a worker, pass `await other.toJSON()`.");
  }
  return [stored];
}

/** The rows of an Arrow table cannot be copied, but its columns can. */
function prepareResult(result: unknown, ...rest: unknown[]): unknown[] {
  const rows = isIterable(result) ? openRows(result) : result;
  if (!(rows instanceof NamedColumns)) return [rows, ...rest];
  return [{ columns: Array.from(rows, ([name, values]) => ({ name, values })) }, ...rest];
}

function opener<Args extends unknown[]>(
  create: string,
  prepare = (...args: unknown[]) => args,
): (...args: Args) => Promise<Summary> {
  return remoteObject(coreThread, {
    owner: "Summary",
    create,
    prepare: (...args: unknown[]) => ({
      args: prepare(...args),
      methods: { add: prepareChunk, merge: prepareMerge },
    }),
    state: { changedBy: ["add", "merge"], save: "toJSON", restore: "summaryFromJSON" },
  });
}

export const Summary = {
  create: /* @__PURE__ */ opener<[options: local.SummaryOptions & Control]>("createSummary"),
  fromJSON:
    /* @__PURE__ */ opener<[stored: local.StoredSummary | string, control?: Control]>("summaryFromJSON"),
  fromRows: /* @__PURE__ */ opener<
    [result: local.QueryResult, options?: Partial<local.SummaryOptions> & Control]
  >("summaryFromRows", prepareResult),
};
