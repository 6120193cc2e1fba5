// Progress, Cancel and errors, for all work on the page.
import { byId } from "./page.js";
import type { Task } from "./state.js";

/** Work that ends sooner than this shows no bar, which would only flicker. */
const PATIENCE_MS = 300;

const panel = byId("progress");
const bar = panel.querySelector("progress") as HTMLProgressElement;
const running = new Set<AbortController>();

export function cancelTasks(): void {
  for (const controller of running) controller.abort();
}

export function showError(error?: unknown): void {
  byId("error").textContent = error instanceof Error ? error.message : String(error ?? "");
}

/** Whether the work came to its end. A failure is shown; a cancellation is not. */
export async function runTask(work: (task: Task) => Promise<void>): Promise<boolean> {
  const controller = new AbortController();
  const timer = setTimeout(() => (panel.hidden = false), PATIENCE_MS);
  running.add(controller);
  bar.removeAttribute("value");
  try {
    await work({ signal: controller.signal, onProgress: (done) => done < 1 && (bar.value = done) });
    return true;
  } catch (error) {
    if (!controller.signal.aborted) showError(error);
    return false;
  } finally {
    clearTimeout(timer);
    running.delete(controller);
    if (running.size === 0) panel.hidden = true;
  }
}

byId("cancel").onclick = cancelTasks;
