import type { Settings } from "kernreg/plot";
import type { NumericColumn, ReadOptions, Table } from "kernreg/table";

/** A file too large to hold, which is read again for each choice of columns. */
export interface Stream {
  file: File;
  readOptions: ReadOptions;
  /** What the last reading found. */
  account?: string;
}

export interface Source {
  title: string;
  /** The name that copied code gives the file. */
  fileName: string;
  /** Of a stream, only the first rows. */
  table: Table;
  stream?: Stream;
  /** What the user has said of how the file is written. */
  readOptions?: ReadOptions;
  /** A sample's key in the URL, and its credit. */
  sample?: string;
  credit?: string;
}

export interface Columns {
  predictors: string[];
  y: string;
  by?: string;
  weights?: string;
}

/** All that decides what the page shows. It is replaced, never changed, so its parts compare by identity. */
export interface State {
  source: Source;
  columns: Columns;
  settings: Settings;
}

export function findColumn({ source }: State, name: string): NumericColumn {
  const column = source.table.columns.find((each) => each.name === name);
  if (!column || column.type === "text") throw new Error(`“${name}” is not a column of numbers or dates.`);
  return column;
}

/** What a call to "kernreg/worker" takes to drive the progress bar and obey Cancel. */
export interface Task {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** Asks for a new state. If it cannot be shown, the page says why and keeps the last good one. */
export type Change = (patch: Partial<State>) => void;

/** A way of showing a state, for some numbers of predictors. */
export interface View {
  minPredictors: number;
  maxPredictors: number;
  element: HTMLElement;
  /** Goes in the side bar, under the columns. */
  controls?: HTMLElement;
  /** Computes, then draws. If it throws, it must leave the figure as it was. */
  show(state: State, task: Task): Promise<void>;
  /** Sets the controls to a state: after `show`, and back to the last good one after a failure. */
  sync?(state: State): void;
}
