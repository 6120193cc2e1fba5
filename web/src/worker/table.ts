import { isWorkbook, type TableSource, toBlob } from "../table/source.js";
import type { ReadOptions, Table } from "../table/types.js";
import { launch } from "./launch.js";
import { type Remote, remoteFunction, remoteObject } from "./remote.js";
import { Thread } from "./thread.js";

/** A thread for one file, so that a long read holds up nothing else and its memory goes when it ends. */
async function threadFor(file: Blob): Promise<Thread> {
  const load = (await isWorkbook(file))
    ? () => import("./threads/workbook.js?script")
    : () => import("./threads/table.js?script");
  return new Thread(() => launch(load));
}

export async function readTable(source: TableSource, options: ReadOptions = {}): Promise<Table> {
  const file = toBlob(source);
  const thread = await threadFor(file);
  try {
    return await remoteFunction<typeof readTable>(thread, "readTable")(file, options);
  } finally {
    thread.close();
  }
}

type Chunks = Remote<{ next(): IteratorResult<Table> }>;

export async function* readTableChunks(
  source: TableSource,
  options: ReadOptions = {},
): AsyncGenerator<Table> {
  const { signal, onProgress, ...rest } = options;
  const file = toBlob(source);
  const thread = await threadFor(file);
  try {
    const open = remoteObject<(file: Blob, options: ReadOptions) => Promise<Chunks>>(thread, {
      owner: "reader",
      create: "readTableChunks",
    });
    const chunks = await open(file, { ...rest, signal });
    // Each call ends by reporting 1, which is true of the last alone.
    const control = { signal, onProgress: (fraction: number) => fraction < 1 && onProgress?.(fraction) };
    for (let step; !(step = await chunks.next(control)).done;) yield step.value;
    onProgress?.(1);
  } finally {
    thread.close();
  }
}
