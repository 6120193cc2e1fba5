// One group's rows, and the curves that are fitted to them.
import { inGroup, KernregError, placeOf } from "../errors.js";
import type { Series } from "../plot/series.js";
import type { QuantileCurveOptions } from "../smooth/quantiles.js";
import type { Curve, CurveOptions, WeightOptions } from "../smooth/types.js";
import type { Prepared } from "./engine.js";
import { Stream } from "./stream.js";

export class Group {
  private prepared?: Promise<Prepared>;
  private last?: { key: string; curves: Curve[] };
  private live?: { key: string; stream: Stream };
  private hasGrown = false;

  constructor(
    public series: Series,
    private readonly prepare: (series: Series) => Promise<Prepared>,
    private readonly weightType?: WeightOptions["weightType"],
  ) {}

  smoother(): Promise<Prepared> {
    return (this.prepared ??= this.prepare(this.series));
  }

  /** Takes the same rows with any more below. If there are none, the group keeps its curves. */
  extendTo(series: Series): this {
    if (series.x.length !== this.series.x.length) {
      this.forget();
      this.hasGrown = true;
    }
    this.series = series;
    return this;
  }

  /** The curve of the mean or, with `levels`, one for each. */
  async fit(options: CurveOptions, levels?: number[]): Promise<Curve[]> {
    const key = JSON.stringify([options, levels]);
    if (this.last?.key !== key) this.last = { key, curves: await this.fitAnew(options, levels) };
    return this.last.curves;
  }

  dispose(): void {
    this.forget();
    this.live?.stream.dispose();
  }

  private async fitAnew(options: CurveOptions, levels?: number[]): Promise<Curve[]> {
    if (levels) {
      const fan = await (await this.smoother()).quantiles({ ...options, levels } as QuantileCurveOptions);
      return [...fan.values()];
    }
    const tracked = options.causal && this.hasGrown && (await this.streamFor(options).curve(this.series));
    return [tracked || (await (await this.smoother()).smooth(options))];
  }

  private streamFor(options: CurveOptions): Stream {
    const key = JSON.stringify(options);
    if (this.live?.key !== key) {
      this.live?.stream.dispose();
      this.live = { key, stream: new Stream({ ...options, weightType: this.weightType }) };
    }
    return this.live.stream;
  }

  private forget(): void {
    this.prepared?.then((smoother) => smoother.dispose()).catch(() => undefined);
    this.prepared = this.last = undefined;
  }
}

/** The error as one of its group, with its row counted in the whole table. */
function locate(error: KernregError, { name, rows }: Series): KernregError {
  if (name === undefined) return error;
  const row = error.row === undefined ? undefined : (rows?.[error.row] ?? error.row);
  const message = error.message.replace(`row ${error.row}`, `row ${row}`);
  return inGroup(new KernregError(error.code, message, { ...placeOf(error), row }), name);
}

function noCurve({ x, temporal }: Series, reason: string): Curve {
  const [none, warnings] = [new Float64Array(0), [`There is no curve. ${reason}`]];
  const unfitted = { bandwidth: NaN, estimator: "", kernel: "", degree: NaN };
  return { x: none, y: none, ...unfitted, n: 0, dropped: x.length, temporal, warnings };
}

/**
 * The curves of each group. As in `smoothGroups`, one whose rows cannot bear a fit gets a curve with no points and
 * the reason in `warnings`, unless that leaves no curve at all. A bad value is an error wherever it is.
 */
export async function fitAll(groups: Group[], fit: (group: Group) => Promise<Curve[]>): Promise<Curve[][]> {
  const results = await Promise.allSettled(groups.map(fit));
  const haveAllFailed = results.every(({ status }) => status === "rejected");
  return results.map((result, i) => {
    if (result.status === "fulfilled") return result.value;
    const { reason: error } = result;
    if (!(error instanceof KernregError) || (haveAllFailed && error.code !== "invalid-data")) throw error;
    if (haveAllFailed || error.row !== undefined) throw locate(error, groups[i].series);
    return [noCurve(groups[i].series, error.message)];
  });
}
