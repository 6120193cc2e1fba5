import type { Connection } from "./connection.js";
import { Thread } from "./thread.js";

/** More seldom help, and each costs the memory of a tile. */
const MOST_USUAL_WORKERS = 8;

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

/** Threads of one kind, which calls share. Each ends when it has not been used for a while. */
export class Pool {
  private readonly threads: Thread[] = [];

  constructor(private readonly start: () => Promise<Connection>) {}

  take(count: number): Thread[] {
    while (this.threads.length < count) this.threads.push(new Thread(this.start, true));
    return this.threads.slice(0, count);
  }
}
