import type { Connection } from "./connection.js";
import { Thread } from "./thread.js";

/** More seldom help, and each costs the memory of a tile. */
const MOST_USUAL_WORKERS = 8;
const IDLE_MS = 5000;

interface Host {
  navigator?: { hardwareConcurrency?: number };
  process?: { getBuiltinModule?(name: "node:os"): { availableParallelism(): number } };
}

export function usualWorkerCount(): number {
  const { navigator, process } = globalThis as Host;
  const cores =
    navigator?.hardwareConcurrency ?? process?.getBuiltinModule?.("node:os").availableParallelism();
  return Math.min(cores ?? 1, MOST_USUAL_WORKERS);
}

/** Threads of one kind, which calls share, and which end when none has been used for a while. */
export class Pool {
  private readonly threads: Thread[] = [];
  private users = 0;
  private idleTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly start: () => Promise<Connection>) {}

  async use<Result>(count: number, work: (threads: Thread[]) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idleTimer);
    while (this.threads.length < count) this.threads.push(new Thread(this.start));
    this.users++;
    try {
      return await work(this.threads.slice(0, count));
    } finally {
      if (--this.users === 0) this.closeWhenIdle();
    }
  }

  private closeWhenIdle(): void {
    this.idleTimer = setTimeout(() => this.threads.forEach((thread) => thread.close()), IDLE_MS);
    // Node would otherwise wait for the timer before it exits.
    (this.idleTimer as { unref?(): void }).unref?.();
  }
}
