import { isWorkbook, type TableSource, toBlob } from "../table/source.js";
import type { ReadOptions, Table } from "../table/types.js";
import { type CodedTable, decodeTable } from "./coded-table.js";
import type { Connection } from "./connection.js";
import { launch } from "./launch.js";
import { type Remote, remoteFunction, remoteObject } from "./remote.js";
import { Thread } from "./thread.js";

/** Smaller text is read sooner than a worker starts. */
const BYTES_WORTH_A_THREAD = 2 ** 21;

const startTextThread = (): Promise<Connection> => launch(() => import("./threads/table.js?script"));
const startWorkbookThread = (): Promise<Connection> => launch(() => import("./threads/workbook.js?script"));

const sharedThread = /* @__PURE__ */ new Thread(startTextThread, true);

/** A thread for one file, so that a long read holds up nothing else and its memory goes when it ends. */
async function threadFor(file: Blob): Promise<Thread> {
  return new Thread((await isWorkbook(file)) ? startWorkbookThread : startTextThread);
}

export async function readTable(source: TableSource, options: ReadOptions = {}): Promise<Table> {
  const file = toBlob(source);
  const isBrief = file.size < BYTES_WORTH_A_THREAD && !(await isWorkbook(file));
  const thread = isBrief ? sharedThread : await threadFor(file);
  try {
    return decodeTable(await remoteFunction<typeof readTable>(thread, "readTable")(file, options));
  } finally {
    if (!isBrief) thread.close();
  }
}

type Chunks = Remote<{ next(): CodedTable | undefined }>;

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
    for (let chunk; (chunk = await chunks.next(control));) yield decodeTable(chunk);
    onProgress?.(1);
  } finally {
    thread.close();
  }
}
