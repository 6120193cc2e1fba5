import { disposeSymbol } from "../wasm/handle.js";
import { type Control, splitControl } from "./control.js";
import { Lease, type ObjectKind } from "./lease.js";
import type { Outline } from "./protocol.js";
import { snapshotAll } from "./snapshot.js";
import type { Thread } from "./thread.js";

/** Turns a call's arguments into ones that mean the same and hold no accessors. */
export type Prepare = (...args: never[]) => unknown[];

/** The prepared arguments that make an object, and what prepares those of its methods, by name. */
export interface Creation {
  args: unknown[];
  methods?: Record<string, Prepare>;
}

/** An object on a worker: its data as they are, and its methods returning promises. */
export type Remote<Local> = {
  readonly [Key in keyof Local]: Key extends "dispose" | symbol
    ? Local[Key]
    : Local[Key] extends (...args: infer Args) => infer Result
      ? (...args: WithControl<Args>) => Promise<Result>
      : Local[Key];
};

/** The same arguments, with `Control` in the last or after it. */
export type WithControl<Args extends unknown[]> =
  | Args
  | [...Required<Args>, Control]
  | (Required<Args> extends [...infer First, infer Last] ? [...First, Last & Control] : never);

function cross(args: unknown[], prepare?: Prepare): [unknown[], Control] {
  const [given, control] = splitControl(args);
  return [snapshotAll(prepare ? prepare(...(given as never[])) : given), control];
}

/** The thread's function `name`, as a function that returns a promise. */
export function remoteFunction<Signature>(thread: Thread, name: string, prepare?: Prepare): Signature {
  return (async (...given: unknown[]) => {
    const [args, control] = cross(given, prepare);
    return thread.run((connection, onProgress) => connection.send({ name, args }, { onProgress }), control);
  }) as Signature;
}

const finalizer = /* @__PURE__ */ new FinalizationRegistry<Lease>((lease) => lease.dispose());

function standIn(lease: Lease, outline: Outline, prepares: Record<string, Prepare>): object {
  const dispose = (): void => {
    finalizer.unregister(object);
    lease.dispose();
  };
  const object: Record<string | symbol, unknown> = {
    ...outline.properties,
    dispose,
    [disposeSymbol]: dispose,
  };
  for (const name of outline.methods) {
    object[name] = async (...given: unknown[]) => {
      const [args, control] = cross(given, prepares[name]);
      return lease.call(name, args, control, ({ properties }) => Object.assign(object, properties));
    };
  }
  finalizer.register(object, lease, object);
  return object;
}

/** A function that makes an object on the thread, and promises a `Remote` for it. */
export function remoteObject<Signature>(
  thread: Thread,
  kind: ObjectKind & { prepare?: (...args: never[]) => Creation },
): Signature {
  return (async (...given: unknown[]) => {
    const [own, control] = splitControl(given);
    const { args, methods = {} } = kind.prepare?.(...(own as never[])) ?? { args: own };
    const lease = new Lease(thread, kind, snapshotAll(args));
    try {
      return standIn(lease, await lease.open(control), methods);
    } catch (error) {
      lease.dispose();
      throw error;
    }
  }) as Signature;
}
