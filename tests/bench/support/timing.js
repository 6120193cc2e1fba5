// Times are processor time, the least of several batches. On an idle machine that is the wall time
// of one thread; on a busy one it does not punish whichever side runs longer. The drivers for R and
// Python follow the same plan.

/** A batch lasts at least `batchMs`; up to `batches` are run, while they fit in `budgetMs`. */
export const timingPlan = { batchMs: 50, batches: 7, budgetMs: 1500 };

function processorMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Times a synchronous call: `{ ms, value }`, where `value` is what the last timed call returned. */
export function time(call, plan = {}) {
  const { batchMs, batches, budgetMs } = { ...timingPlan, ...plan };
  const deadline = processorMs() + budgetMs;
  let ms = Infinity;
  let value;
  let calls = 1;
  for (let batch = 0; batch < batches && (batch === 0 || processorMs() < deadline);) {
    const start = processorMs();
    for (let repeat = 0; repeat < calls; repeat++) value = call();
    const elapsed = processorMs() - start;
    if (elapsed < batchMs) {
      calls *= 2;
    } else {
      ms = Math.min(ms, elapsed / calls);
      batch++;
    }
  }
  return { ms, value };
}

/** The same for a call that gives a promise and lasts a batch or more. The time of workers is included. */
export async function timeAsync(call, runs = 3) {
  let ms = Infinity;
  let value;
  for (let run = 0; run < runs; run++) {
    const start = processorMs();
    value = await call();
    ms = Math.min(ms, processorMs() - start);
  }
  return { ms, value };
}
