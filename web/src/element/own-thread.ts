// Takes the place of worker/core-thread.ts in the classic script, which is its own worker and so holds
// the engine once.
import { KernregError } from "../errors.js";
import type { Connection } from "../worker/connection.js";
import { startAt } from "../worker/launch.js";
import { Thread } from "../worker/thread.js";

const source = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src ?? "";

async function start(): Promise<Connection> {
  try {
    if (new URL(source).origin === location.origin) return await startAt(source);
    // A worker must be of the page's origin, but may import from any.
    const loader = new Blob([`importScripts(${JSON.stringify(source)})`], { type: "text/javascript" });
    return await startAt(URL.createObjectURL(loader));
  } catch (cause) {
    throw new KernregError("unsupported-environment", "kernreg could not start a worker.", { cause });
  }
}

export const coreThread = new Thread(start);
