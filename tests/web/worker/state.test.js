import { expect, test } from "vitest";
import { Connection } from "../../../web/src/worker/connection.ts";
import { remoteObject } from "../../../web/src/worker/remote.ts";
import { serve } from "../../../web/src/worker/serve.ts";
import { Thread } from "../../../web/src/worker/thread.ts";

let disposals = 0;

class Tally {
  constructor(total = 0) {
    this.total = total;
  }
  add(amount) {
    this.total += amount;
    return this;
  }
  async addSlowly(amount, milliseconds) {
    this.add(amount);
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  }
  read() {
    return this.total;
  }
  dispose() {
    disposals++;
  }
}

async function connect() {
  const { port1, port2 } = new MessageChannel();
  const connection = new Connection((onReply) => {
    port1.onmessage = ({ data }) => onReply(data);
    return { postMessage: (message) => port1.postMessage(message), terminate: () => port1.close() };
  });
  serve({ create: (total) => new Tally(total) }, port2);
  await connection.ready;
  return connection;
}

test.each([60, 1000])(
  "an aborted change that takes %i ms is undone, and earlier changes kept",
  async (ms) => {
    const thread = new Thread(connect);
    const state = { changedBy: ["add", "addSlowly"], save: "read", restore: "create" };
    const tally = await remoteObject(thread, { owner: "Tally", create: "create", state })();
    await tally.add(2);
    await tally.add(3, { signal: new AbortController().signal });
    expect(tally.total).toBe(5);
    await expect(tally.addSlowly(100, ms, { signal: AbortSignal.timeout(10) })).rejects.toThrow();
    expect(await tally.read()).toBe(5);

    const before = disposals;
    tally.dispose();
    await thread.run(async () => {});
    expect(disposals).toBe(before + 1);
    thread.close();
  },
);
