import type { Column, Value } from "../input/columns.js";
import type { AnyRow, Data } from "../input/data.js";
import type * as local from "../smooth/tracker.js";
import { asColumns, type TrackedRow } from "../smooth/tracker-input.js";
import type { RowOptions } from "../smooth/types.js";
import type { Control } from "./control.js";
import { coreThread } from "./core-thread.js";
import { type Remote, remoteObject } from "./remote.js";
import { prepareSeries } from "./series.js";

export type Tracker = Omit<Remote<local.Tracker>, "add"> & {
  add(x: Value | object, y: Value, weight?: Value | (TrackedRow & Control), control?: Control): Promise<void>;
  add(
    x: Column,
    y: Column,
    weights?: Column | (local.TrackedColumns & Control),
    control?: Control,
  ): Promise<void>;
  add<Row = AnyRow>(rows: Data<Row>, options: RowOptions<Row, local.TrackedColumns> & Control): Promise<void>;
};

function prepareRows(first: unknown, second: unknown, third?: unknown): unknown[] {
  return prepareSeries(...asColumns(first, second, third));
}

export const Tracker = {
  create: /* @__PURE__ */ remoteObject<(options?: local.TrackerOptions & Control) => Promise<Tracker>>(
    coreThread,
    {
      owner: "Tracker",
      create: "createTracker",
      prepare: (...args: unknown[]) => ({ args, methods: { add: prepareRows } }),
      state: { changedBy: ["add"], save: "save", restore: "restoreTracker" },
    },
  ),
};
