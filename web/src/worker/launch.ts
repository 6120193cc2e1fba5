import { KernregError } from "../errors.js";
import { Connection, type Port } from "./connection.js";
import { nodeThreads } from "./protocol.js";

/** A worker's self-contained script, both as a file beside the package and as text. */
export interface Script {
  url(): URL;
  source(): Promise<{ default: string }>;
}

interface NodeThreads {
  Worker: new (source: string, options: object) => Port & { on(event: string, listener: unknown): void };
}

async function whenReady(connection: Connection): Promise<Connection> {
  await connection.ready;
  return connection;
}

export function startAt(url: URL | string): Promise<Connection> {
  const connection = new Connection((onReply, onError) => {
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onmessageerror = onError;
    worker.onerror = (event) => {
      event.preventDefault();
      onError(event);
    };
    return worker;
  });
  return whenReady(connection);
}

async function startFromText(script: Script): Promise<Connection> {
  const { default: source } = await script.source();
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  try {
    return await startAt(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

async function startInNode(script: Script, threads: NodeThreads): Promise<Connection> {
  const { default: source } = await script.source();
  const connection = new Connection((onReply, onError) => {
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    worker.on("message", onReply);
    worker.on("error", onError);
    return worker;
  });
  return whenReady(connection);
}

/** Whether the script's file can be expected where its URL points, and may be run from there. */
function isFileAtHand(script: Script): boolean {
  try {
    const { origin, pathname } = script.url();
    // Vite and webpack copy the file under a new name. esbuild leaves the URL as it is, and the file behind.
    const isLeftBehind = pathname.endsWith(".thread.js") && !/\/chunks\/[^/]+$/.test(pathname);
    return origin === location.origin && origin !== "null" && !isLeftBehind;
  } catch {
    // A bundle that is no module has no URL of its own.
    return false;
  }
}

/**
 * Starts a worker. A strict Content-Security-Policy allows only a file of the page's origin, while a CDN
 * or a bundler that copies no files leaves only a blob. The likelier way goes first, to keep the console clean.
 */
export async function launch(load: () => Promise<Script>): Promise<Connection> {
  try {
    const script = await load();
    const threads = nodeThreads<NodeThreads>();
    if (threads) return await startInNode(script, threads);
    const fromFile = async (): Promise<Connection> => startAt(script.url());
    const fromText = (): Promise<Connection> => startFromText(script);
    return await (isFileAtHand(script) ? fromFile().catch(fromText) : fromText().catch(fromFile));
  } catch (cause) {
    const message =
      "kernreg could not start a worker. Under a Content-Security-Policy, serve the package from the page's " +
      "own origin or add blob: to worker-src. The synchronous functions need no worker.";
    throw new KernregError("unsupported-environment", message, { cause });
  }
}
