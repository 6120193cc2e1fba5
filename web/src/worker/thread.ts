import type { Connection } from "./connection.js";
import type { Control } from "./control.js";

/** How long aborted work may run on. Work that ends by then costs less than a new worker and its objects. */
const GRACE_MS = 100;

export type Job<Result> = (connection: Connection, onProgress: (fraction: number) => void) => Promise<Result>;

/** Runs jobs in turn on a worker, which starts when first needed and is replaced when work is aborted. */
export class Thread {
  /** For each object that has changed since it was last saved, how to save it. */
  readonly unsaved = new Map<number, (connection: Connection) => Promise<void>>();
  private connection?: Connection;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly start: () => Promise<Connection>) {}

  run<Result>(job: Job<Result>, { signal, onProgress }: Control = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let working: Connection | undefined;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const abort = (): void => {
        reject(signal?.reason);
        timer = setTimeout(() => working?.stop(), GRACE_MS);
      };
      const report = (fraction: number): void => {
        try {
          if (!signal?.aborted) onProgress?.(fraction);
        } catch (error) {
          reject(error);
        }
      };
      const turn = async (): Promise<void> => {
        if (signal?.aborted) return;
        const connection = await this.connect();
        // Only a job with a signal can end the worker, so only then must changes be safe.
        if (signal) for (const save of [...this.unsaved.values()]) await save(connection);
        if (signal?.aborted) return;
        working = connection;
        resolve(await job(connection, (fraction) => fraction < 1 && report(fraction)).then(finish));
      };
      const finish = (result: Result): Result => {
        signal?.removeEventListener("abort", abort);
        report(1);
        return result;
      };
      signal?.addEventListener("abort", abort);
      this.queue = this.queue
        .then(turn)
        .catch(reject)
        .finally(() => {
          clearTimeout(timer);
          signal?.removeEventListener("abort", abort);
        });
    });
  }

  /** After the jobs so far, runs `chore` on the worker if there is one. */
  tidy(chore: (connection: Connection) => unknown): void {
    const turn = (): unknown => this.connection?.isStopped === false && chore(this.connection);
    // A worker that fails meanwhile has taken with it whatever was to be tidied.
    this.queue = this.queue.then(turn).catch(() => {});
  }

  /** Ends the worker once its jobs are done. A later job starts another. */
  close(): void {
    this.tidy((connection) => connection.stop());
  }

  private async connect(): Promise<Connection> {
    if (!this.connection || this.connection.isStopped) this.connection = await this.start();
    return this.connection;
  }
}
