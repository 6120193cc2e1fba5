// A file too large to hold is read in chunks, into a Summary for each group.
import { quantile } from "d3-array";
import { type ColumnNames, type Series, splitSeries } from "kernreg/plot";
import { readTableChunks, type Smoother, Summary } from "kernreg/worker";
import type { Stream, Task } from "../state.js";

export interface Prepared {
  series: Series;
  smoother: Smoother;
}

const CELLS = 2000;
const SAMPLED_A_CHUNK = 200;

/** A first reading, of x alone: a sorted file's first rows say nothing of its range. */
async function chooseResolution({ file, readOptions }: Stream, x: string, task: Task): Promise<number> {
  const sample: number[] = [];
  for await (const { columns } of readTableChunks(file, { ...readOptions, columns: [x], ...task })) {
    const values = columns[0].values as Float64Array;
    const step = values.length / SAMPLED_A_CHUNK;
    for (let place = 0; place < values.length; place += step) sample.push(values[Math.floor(place)]);
  }
  // Far-off rows cost a cell each, so they need not coarsen the rest.
  const [low, high] = [0.001, 0.999].map((share) => quantile(sample, share) ?? 0);
  return (high - low) / CELLS || 1;
}

function asSmoother(summary: Summary): Smoother {
  const refuse = async (): Promise<never> => {
    throw new Error("This needs the rows, and only a summary of this file is held.");
  };
  return {
    ...summary,
    selectBandwidth: refuse,
    diagnose: refuse,
    influence: refuse,
    quantiles: refuse,
  } as Smoother;
}

export async function summarise(stream: Stream, names: ColumnNames, task: Task): Promise<Prepared[]> {
  const half = (done: number): Task => ({
    ...task,
    onProgress: (share) => task.onProgress((done + share) / 2),
  });
  const resolution = await chooseResolution(stream, names.x, half(0));
  const columns = [...new Set(Object.values(names).filter(Boolean))];
  const summaries = new Map<string | undefined, Summary>();
  let rowCount = 0;
  let warnings: string[] = [];
  try {
    for await (const chunk of readTableChunks(stream.file, { ...stream.readOptions, columns, ...half(1) })) {
      rowCount += chunk.rowCount;
      if (warnings.length === 0) warnings = chunk.warnings;
      for (const { name, x, y, weights, temporal } of splitSeries(chunk, names)) {
        const summary = summaries.get(name) ?? (await Summary.create({ resolution, temporal }));
        summaries.set(name, summary);
        await summary.add(x, y, weights);
      }
    }

    const prepared: Prepared[] = [];
    let used = 0;
    for (const [name, summary] of summaries) {
      if (summary.n === 0 && summaries.size > 1) continue;
      const { x, y } = await summary.means();
      const series = { x, y, name, temporal: summary.temporal, color: prepared.length };
      prepared.push({ series, smoother: asSmoother(summary) });
      used += summary.n;
    }
    const [summed, leftOut] = [used, rowCount - used].map((rows) => rows.toLocaleString("en"));
    stream.account = [
      `This file is too large to hold, so its ${summed} rows were streamed into a summary (${leftOut} left out).`,
      "Each dot is the mean of a narrow slice of them.",
      ...warnings,
    ].join(" ");
    return prepared;
  } catch (error) {
    for (const summary of summaries.values()) summary.dispose();
    throw error;
  }
}
