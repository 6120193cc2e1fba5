import { KernregError } from "../errors.js";
import type { Series } from "../plot/series.js";
import type { Tracker, TrackerOptions } from "../smooth/tracker.js";
import type { Curve } from "../smooth/types.js";

/** The causal curve of a series that only ever gets more rows at its end. Each row is fitted once. */
export class Stream {
  private tracker?: Tracker;
  private rowsTaken = 0;
  private isBroken = false;

  constructor(private readonly options: TrackerOptions) {}

  /** Gives nothing from the time that a Tracker refuses an option, or a row that comes out of order. */
  async curve(series: Series): Promise<Curve | undefined> {
    if (this.isBroken || series.trials || series.cluster) return undefined;
    const { Tracker } = await import("../smooth/tracker.js");
    const [weights, effects] = [series.weights?.slice(this.rowsTaken), series.effects?.slice(this.rowsTaken)];
    try {
      this.tracker ??= new Tracker({ ...this.options, temporal: series.temporal });
      this.tracker.add(series.x.slice(this.rowsTaken), series.y.slice(this.rowsTaken), { weights, effects });
      this.rowsTaken = series.x.length;
      return this.tracker.curve();
    } catch (error) {
      if (!(error instanceof KernregError)) throw error;
      this.isBroken = true;
      return undefined;
    }
  }

  dispose(): void {
    this.tracker?.dispose();
  }
}
