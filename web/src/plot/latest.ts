/**
 * Runs `work` for one value at a time. Of the values that arrive meanwhile only the last is run, so
 * a slider or a pointer never builds up a queue. `work` handles its own failures.
 */
export function latestOnly<Value>(work: (value: Value) => Promise<void>): (value: Value) => void {
  let waiting: [Value] | undefined;
  let isRunning = false;
  return async (value) => {
    waiting = [value];
    if (isRunning) return;
    isRunning = true;
    try {
      while (waiting) {
        const [next] = waiting;
        waiting = undefined;
        await work(next);
      }
    } finally {
      isRunning = false;
    }
  };
}
