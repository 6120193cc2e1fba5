import {
  type Job,
  denoiseJob,
  denoiseRules,
  finishedResult,
  inpaintJob,
  tileTask,
  tilesOf,
  upscaleJob,
} from "../image/job.js";
import type { Start, renderTile } from "../image/steps.js";
import { paste } from "../image/tiles.js";
import type {
  DenoiseOptions,
  DenoisedPicture,
  Picture,
  ResultPicture,
  SteeringKernelOptions,
  SteeringKernels,
} from "../image/types.js";
import { type Rule, checkOptions, integer } from "../input/options.js";
import { type Control, controlRules } from "./control.js";
import { launch } from "./launch.js";
import { Pool, usualWorkerCount } from "./pool.js";
import { remoteFunction } from "./remote.js";
import { snapshotAll } from "./snapshot.js";
import type { Thread } from "./thread.js";

export interface PoolControl extends Control {
  /** How many workers share the tiles. By default the number of cores, up to 8. */
  workers?: number;
}

type Samples = ReturnType<typeof renderTile>;

const pool = /* @__PURE__ */ new Pool(() => launch(() => import("./threads/image.js?script")));

/** Checks a function's options together with the pool's, and separates the two. */
function splitOptions(given: object | undefined, rules: Record<string, Rule> = {}): [object, PoolControl] {
  const all = checkOptions<PoolControl>(given, { ...rules, ...controlRules(), workers: integer(1, 64) });
  const { signal, onProgress, workers, ...own } = all;
  return [own, { signal, onProgress, workers }];
}

/** Each thread takes the next tile as it becomes free. */
async function renderTiles(
  job: Job,
  start: Start,
  threads: Thread[],
  { signal, onProgress }: Control,
): Promise<void> {
  const waiting = tilesOf(job, start, threads.length);
  const total = waiting.length;
  let done = 0;
  let failed = false;
  const work = async (thread: Thread): Promise<void> => {
    for (let wanted = waiting.shift(); wanted; wanted = waiting.shift()) {
      const request = { name: "renderTile", args: [tileTask(job, start, wanted)] };
      const samples = await thread.run((connection) => connection.send(request), { signal });
      paste(samples as Samples, wanted, job.result);
      if (!failed) onProgress?.(++done / total);
    }
  };
  try {
    await Promise.all(threads.map(work));
  } catch (error) {
    failed = true;
    waiting.length = 0;
    throw error;
  }
}

async function run(given: Job, { workers = usualWorkerCount(), ...control }: PoolControl): Promise<unknown> {
  const { signal } = control;
  signal?.throwIfAborted();
  const [image, request] = snapshotAll([given.image, given.request]);
  const job = { ...given, image, request } as Job;
  const threads = pool.take(workers);
  const call = { name: "startImage", args: [image, request] };
  const start = (await threads[0].run((connection) => connection.send(call, { keep: true }), {
    signal,
  })) as Start;
  await renderTiles(job, start, threads, control);
  return finishedResult(job, start);
}

export async function denoise<Data extends ArrayLike<number>>(
  image: Picture<Data>,
  options?: DenoiseOptions & PoolControl,
): Promise<DenoisedPicture<Data>> {
  const [own, control] = splitOptions(options, denoiseRules());
  return run(denoiseJob(image, own), control) as Promise<DenoisedPicture<Data>>;
}

export async function inpaint<Data extends ArrayLike<number>>(
  image: Picture<Data>,
  known: ArrayLike<number | boolean>,
  options?: PoolControl,
): Promise<ResultPicture<Data>> {
  return run(inpaintJob(image, known), splitOptions(options)[1]) as Promise<ResultPicture<Data>>;
}

export async function upscale<Data extends ArrayLike<number>>(
  image: Picture<Data>,
  factor: number,
  options?: PoolControl,
): Promise<ResultPicture<Data>> {
  return run(upscaleJob(image, factor), splitOptions(options)[1]) as Promise<ResultPicture<Data>>;
}

export function steeringKernels(
  image: Picture,
  options: SteeringKernelOptions & Control = {},
): Promise<SteeringKernels> {
  const [thread] = pool.take(1);
  return remoteFunction<typeof steeringKernels>(thread, "steeringKernels")(image, options);
}
