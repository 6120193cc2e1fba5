import type { Connection } from "./connection.js";
import type { Control } from "./control.js";

/** How long aborted work may run on. Work that ends by then costs less than a new worker and its objects. */
const GRACE_MS = 100;
const IDLE_MS = 5000;

export type Job<Result> = (connection: Connection, onProgress: (fraction: number) => void) => Promise<Result>;

/**
 * Runs jobs in turn on a worker, which starts when first needed and is replaced when work is aborted. After a
 * huge job it ends once idle, because a browser may never collect the garbage of an idle worker.
 */
export class Thread {
  /** For each object that has changed since it was last saved, how to save it. */
  readonly unsaved = new Map<number, (connection: Connection) => Promise<void>>();
  private connection?: Connection;
  private queue: Promise<unknown> = Promise.resolve();
  private idleTimer?: ReturnType<typeof setTimeout>;

  /** With `isTransient`, it ends once idle whatever its jobs were. */
  constructor(
    private readonly start: () => Promise<Connection>,
    private readonly isTransient = false,
  ) {}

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
      this.enqueue(turn)
        .catch(reject)
        .finally(() => {
          clearTimeout(timer);
          signal?.removeEventListener("abort", abort);
        });
    });
  }

  /** After the jobs so far, runs `chore` on the worker if there is one. */
  tidy(chore: (connection: Connection) => unknown): Promise<unknown> {
    const turn = (): unknown => this.connection?.isStopped === false && chore(this.connection);
    // A worker that fails meanwhile has taken with it whatever was to be tidied.
    return this.enqueue(turn).catch(() => {});
  }

  /** Ends the worker once its jobs are done. A later job starts another. */
  close(): void {
    this.tidy((connection) => connection.stop());
  }

  private enqueue(turn: () => unknown): Promise<unknown> {
    const done = this.queue.then(() => clearTimeout(this.idleTimer)).then(turn);
    this.queue = done.catch(() => {}).then(() => this.endWhenIdle());
    return done;
  }

  private endWhenIdle(): void {
    const { connection } = this;
    if (!connection || connection.isStopped || connection.held.size > 0) return;
    if (!this.isTransient && !connection.hasGrownLarge) return;
    this.idleTimer = setTimeout(() => connection.stop(), IDLE_MS);
    // Node would otherwise wait for the timer before it exits.
    (this.idleTimer as { unref?(): void }).unref?.();
  }

  private async connect(): Promise<Connection> {
    if (!this.connection || this.connection.isStopped) this.connection = await this.start();
    return this.connection;
  }
}
